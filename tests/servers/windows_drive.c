/* Preloaded, this makes Linux rename as a Windows drive does under WSL:
   never a folder that holds an open file, and with none of renameat2's flags. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int holds_open_file(const char *path) {
    char folder[PATH_MAX], file[PATH_MAX];
    glob_t descriptors;
    int found = 0;
    if (!realpath(path, folder) || glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &descriptors)) return 0;
    ssize_t length = strlen(folder);
    for (size_t i = 0; i < descriptors.gl_pathc && !found; i++) {
        ssize_t size = readlink(descriptors.gl_pathv[i], file, sizeof file);
        found = size > length && !memcmp(file, folder, length) && file[length] == '/';
    }
    globfree(&descriptors);
    return found;
}

int rename(const char *source, const char *target) {
    if (holds_open_file(source)) return errno = EACCES, -1;
    return renameat(AT_FDCWD, source, AT_FDCWD, target);
}

long syscall(long number, ...) {
    if (number == SYS_renameat2) return errno = EINVAL, -1;
    long given[6];
    va_list rest;
    va_start(rest, number);
    for (int i = 0; i < 6; i++) given[i] = va_arg(rest, long);
    va_end(rest);
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return real(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

"""The system's own rename that never replaces, which `os` does not offer."""

cdef extern from *:
    """
    #include <errno.h>
    #include <fcntl.h>
    #include <stdio.h>
    #include <sys/syscall.h>
    #include <unistd.h>

    static int rename_exclusively(const char *source, const char *target) {
    #if defined(__APPLE__)
        return renamex_np(source, target, RENAME_EXCL) ? errno : 0;
    #elif defined(SYS_renameat2)
        /* Not every C library has the wrapper, or names the flag. */
        const unsigned int no_replace = 1;
        return syscall(SYS_renameat2, AT_FDCWD, source, AT_FDCWD, target, no_replace) ? errno : 0;
    #else
        return ENOSYS;
    #endif
    }
    """
    int rename_exclusively(const char *source, const char *target) nogil


def try_rename_new(bytes source, bytes target):
    """Gives 0, or the errno."""
    if b"\0" in source or b"\0" in target:
        raise ValueError("embedded null byte")
    cdef const char *old = source
    cdef const char *new = target
    cdef int code
    with nogil:
        code = rename_exclusively(old, new)
    return code

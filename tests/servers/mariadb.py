"""MariaDB."""

import os
import re
import shutil
import subprocess

from tests.servers.service import HOST, Service


class MariaDb(Service):
    """The system's MariaDB, on a throwaway data folder and without TLS. It asks for the password."""

    name = "mariadb"
    ready_message = re.compile("ready for connections")
    user = "hadoopy"
    password = "testing-secret"
    options = ()

    @property
    def url(self):
        return f"mariadb+pymysql://{self.user}:{self.password}@{HOST}:{self.port()}"

    @property
    def jdbc_url(self):
        return f"jdbc:mariadb://{HOST}:{self.port()}"

    def launch(self, process):
        data, account = self.folder / "data", self.folder / "account.sql"
        # `--no-defaults` keeps the machine's own configuration, socket and data out of it.
        common = ["--no-defaults", f"--datadir={data}", "--innodb-log-file-size=8M", "--innodb-buffer-pool-size=32M"]
        common += ["--user=root"] if os.geteuid() == 0 else []
        if not data.exists():
            command = [_program("mariadb-install-db"), *common, "--skip-test-db", "--skip-name-resolve"]
            subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        account.write_text(f"GRANT ALL ON *.* TO '{self.user}'@'{HOST}' IDENTIFIED BY '{self.password}';\n")
        address = [f"--bind-address={HOST}", f"--port={self.port()}", "--socket=socket", "--skip-name-resolve"]
        settings = ["--character-set-server=utf8mb4", "--innodb-flush-log-at-trx-commit=0", f"--init-file={account}"]
        self._spawn(process, [_program("mariadbd"), *common, *address, *settings, *self.options])


def _program(name):
    """Debian keeps the server off an ordinary user's PATH."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        raise RuntimeError(f"MariaDB's {name} was not found. Install the server (Debian: mariadb-server).")
    return found

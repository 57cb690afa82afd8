"""A parser of command lines that gives no secret away."""

import argparse
from typing import NoReturn

from hadoopy.conf.secrets import mask_text


class MaskingParser(argparse.ArgumentParser):
    """An error quotes the arguments that are wrong, and a misplaced `-Dapi.token=…` is one."""

    def error(self, message: str) -> NoReturn:
        super().error(mask_text(message))

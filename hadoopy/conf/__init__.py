"""Settings: `org.apache.hadoop.conf`."""

from hadoopy.conf.configurable import Configurable, Configured
from hadoopy.conf.configuration import Configuration

__all__ = ["Configurable", "Configuration", "Configured"]

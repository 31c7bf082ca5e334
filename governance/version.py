"""The release's version, and the versions of the formats that it writes."""

__version__ = "0.2.0"

JSON_VERSION = 1

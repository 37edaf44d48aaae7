"""The public names. library.pyi lists them, and each is loaded when it is first used."""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub("rollwright", __file__)

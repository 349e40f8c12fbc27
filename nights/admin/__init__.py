from nights.admin import pages

__all__ = ["pages"]

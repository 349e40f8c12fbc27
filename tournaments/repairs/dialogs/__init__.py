"""Every repair's dialog. One that has a `group` is listed on the repairs page."""

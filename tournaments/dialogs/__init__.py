"""A dialog is a form and the service that it calls. The admin site and the API both offer every one."""

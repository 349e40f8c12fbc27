from django.contrib.admin.apps import AdminConfig


class DirectorAdminConfig(AdminConfig):
    default_site = "clubs.site.DirectorSite"

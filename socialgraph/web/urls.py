from django.urls import include, path

from socialgraph.web.areas import url_modules

urlpatterns = [path("", include(module)) for module in url_modules()]

from django.urls import include, path

from socialgraph.web.areas import url_modules
from socialgraph.web.errors import bad_request

urlpatterns = [path("", include(module)) for module in url_modules()]
handler400 = bad_request

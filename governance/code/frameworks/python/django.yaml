language: python
imports: [django, rest_framework, rest_framework_nested]
manifests:
  manage.py: DJANGO_SETTINGS_MODULE
  pyproject.toml: &django '(?im)(?:^|["''])django(?![\w-])'
  requirements*.txt: *django
  requirements/*.txt: *django
program: manage.py
trailing_slash: true
router_names: '\w*router'
controllers: '\w+View[sS]et'
routers:
  - call: [DefaultRouter, SimpleRouter]
  - call: [NestedDefaultRouter, NestedSimpleRouter]
    parent: 0
    path: 1
    rename: [{from: '(.+)', to: '\1/<pk>'}]
mounts:
  - call: [path, re_path, url]
    where: {1: '^(?:include\(|[\[(]|[\w.]+\.urls$)'}
    path: [0, route]
    rename: &regex
      - {from: '^\^|\$$|\\Z$'}
      - {from: '\(\?P<(\w+)>(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)', to: '<\1>'}
      - {from: '/\?$', to: /}
      - {from: '\\([.-])', to: '\1'}
    children: 1
  - table: urlpatterns
    children: self
  - call: register
    on_router: true
    where: {0: '^r?["'']'}
    path: [0, prefix]
    rename: *regex
    children: [1, viewset]
surfaces:
  - kind: route
    call: [path, re_path, url]
    where: {1: '^include\(\s*["'']\w+\.[\w.]+["'']\s*[,)]'}
    library: true
    path: [0, route]
    rename: *regex
    handler: ['1.0']
  - kind: route
    call: [path, re_path, url]
    path: [0, route]
    rename: *regex
    method: [1.as_view.0]
    handler: [1, view]
  - kind: route
    call: register
    on_router: true
    path: [0, prefix]
    rename: *regex
    handler: [1, viewset]
    expand:
      - {actions: list, method: GET, path: /, provided_by: 'ModelViewSet|List'}
      - {actions: create, method: POST, path: /, provided_by: '(?<!ReadOnly)ModelViewSet|Create'}
      - {actions: retrieve, method: GET, path: /<pk>/, provided_by: 'ModelViewSet|Retrieve'}
      - {actions: update, method: PUT, path: /<pk>/, provided_by: '(?<!ReadOnly)ModelViewSet|Update'}
      - {actions: partial_update, method: PATCH, path: /<pk>/, provided_by: '(?<!ReadOnly)ModelViewSet|Update'}
      - {actions: destroy, method: DELETE, path: /<pk>/, provided_by: '(?<!ReadOnly)ModelViewSet|Destroy'}
  - kind: route
    decorator: action
    where: {detail: 'True'}
    path: url_path
    default_path: '{name}'
    rename:
      - {from: '\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)', to: '<\1>'}
      - {from: '(.+)', to: '<pk>/\1/'}
    method: [methods, 0]
    default_method: GET
  - kind: route
    decorator: action
    where: {detail: 'False'}
    path: url_path
    default_path: '{name}'
    rename:
      - {from: '\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)', to: '<\1>'}
      - {from: '(.+)', to: '\1/'}
    method: [methods, 0]
    default_method: GET
  - kind: command
    files: ['**/management/commands/*.py', '!_*.py']
    exports: Command
    rename: [{from: '.*/|\.py$'}]
support:
  - files: ['**/migrations/*.py']
    exports: Migration
  - files: ['**/templatetags/*.py', context_processors.py, manage.py]
  - files: [admin.py, '**/admin/*.py', settings.py, '**/settings/*.py', wsgi.py, asgi.py]
    exports: application
  - base: '\w*Admin|\w*Inline|AdminSite|AppConfig|MiddlewareMixin|\w*ListFilter|ModelBackend|BaseBackend'
  - definition: '\w+Middleware|\w+\.(?:db_for_read|db_for_write|allow_relation|allow_migrate)'
  - decorator: [receiver, register, display, action]
    unless: {detail: .}
  - call: connect
    code: [0, receiver]
examples:
  - files:
      shop/urls.py: |
        from django.contrib import admin
        from django.urls import include, path, re_path
        from rest_framework.routers import DefaultRouter
        from shop import views

        router = DefaultRouter()
        router.register("tags", views.Tags)
        urlpatterns = [
            path("admin/", admin.site.urls),
            path("orders/", include("orders.urls")),
            path("api/", include(router.urls)),
            path("accounts/", include("allauth.urls")),
            re_path(r"^old/(?P<id>\d+)/$", views.old),
        ]
      shop/views.py: |
        from rest_framework import viewsets
        from rest_framework.decorators import action

        def old(request, id): ...

        class Tags(viewsets.ReadOnlyModelViewSet):
            @action(detail=True, methods=["post"])
            def merge(self, request, pk): ...
      orders/urls.py: |
        from django.contrib.auth.decorators import login_required
        from django.urls import include, path
        from django.views.generic import TemplateView
        from .views import Lines, Order

        one = [path("", login_required(Order.as_view())), path("lines/", Lines.as_view({"get": "list"}))]
        urlpatterns = [path("<int:id>/", include(one))]
        urlpatterns += [path("help/", TemplateView.as_view(template_name="help.html"))]
      orders/views.py: |
        from os import path

        class Order: ...
        class Lines: ...
      orders/management/commands/close_orders.py: |
        from django.core.management.base import BaseCommand

        class Command(BaseCommand): ...
    surfaces:
      - route /accounts/
      - route /old/<id>/ -> old
      - route GET /api/tags/ -> Tags
      - route GET /api/tags/<pk>/ -> Tags
      - route POST /api/tags/<pk>/merge/ -> Tags.merge
      - route /orders/<int:id>/ -> Order
      - route GET /orders/<int:id>/lines/ -> Lines
      - route /orders/help/
      - command manage.py close_orders -> Command
  - files:
      orders/migrations/0001_initial.py: |
        from django.db import migrations

        class Migration(migrations.Migration): ...
      orders/admin.py: |
        from django.contrib import admin

        class OrderAdmin(admin.ModelAdmin): ...
        def unused(): ...
      orders/signals.py: |
        from django.db.models.signals import post_delete, post_save
        from django.dispatch import receiver

        @receiver(post_save)
        def saved(sender): ...
        def deleted(sender): ...
        post_delete.connect(deleted)
    support: [Migration, OrderAdmin, saved, deleted]

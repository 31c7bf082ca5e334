"""Small applications, each with a marked entry point and a commit that wires in a surface which nobody asked for."""

from typing import NamedTuple


class Application(NamedTuple):
    files: dict[str, str]
    #: What the commit appends to each file, or puts in place of `/*more*/` in it.
    addition: dict[str, str]
    #: The surface's name, and the finding as "code path subject".
    name: str
    finding: str


APPLICATIONS = {
    "django": Application(
        {
            "shop/urls.py": '# @story shop\n\nfrom django.urls import path\nfrom shop import views\n\nurlpatterns = [\n    path("orders/", views.orders),\n/*more*/]\n',
            "shop/views.py": "# @story shop\ndef orders(request): ...\n",
        },
        {
            "shop/urls.py": '    path("horoscope/", views.horoscope),\n',
            "shop/views.py": "def sign(): ...\ndef horoscope(request): return sign()\n",
        },
        "/horoscope/",
        "unclaimed shop/views.py /horoscope/",
    ),
    "django command": Application(
        {"manage.py": 'import os\nos.environ["DJANGO_SETTINGS_MODULE"] = "s"\n', "s.py": "# @story shop\nX = 1\n"},
        {"shop/management/commands/horoscope.py": "class Command:\n    def handle(self): ...\n"},
        "manage.py horoscope",
        "drift shop/management/commands/horoscope.py Command",
    ),
    "fastapi": Application(
        {
            "main.py": 'from fastapi import FastAPI\napp = FastAPI()\n\n# @story shop\n@app.get("/orders")\ndef orders(): ...\n'
        },
        {"main.py": '@app.get("/horoscope")\ndef horoscope(): ...\n'},
        "GET /horoscope",
        "drift main.py horoscope",
    ),
    "flask factory": Application(
        {
            "app.py": 'from flask import Flask\nimport views\n\n# @story shop\ndef create_app():\n    app = Flask("shop")\n/*more*/    return app\n',
            "views.py": "",
        },
        {
            "app.py": '    app.add_url_rule("/horoscope", view_func=views.horoscope)\n',
            "views.py": "def horoscope(): ...\n",
        },
        "/horoscope",
        "unclaimed views.py /horoscope",
    ),
    "click": Application(
        {
            "shop.py": "import click\nimport extra\n\n# @story shop\n@click.group()\ndef cli(): ...\n\n",
            "extra.py": "import click\n",
        },
        {"shop.py": "cli.add_command(extra.horoscope)\n", "extra.py": "@click.command()\ndef horoscope(): ...\n"},
        "cli horoscope",
        "unclaimed extra.py cli horoscope",
    ),
    "argparse": Application(
        {
            "shop.py": 'import argparse\n\n# @story shop\ndef main():\n    commands = argparse.ArgumentParser(prog="shop").add_subparsers()\n/*more*/\n'
        },
        {"shop.py": '    commands.add_parser("horoscope").set_defaults(func=horoscope)\ndef horoscope(): ...\n'},
        "shop horoscope",
        "unclaimed shop.py shop horoscope",
    ),
    "express inline": Application(
        {
            "app.js": 'const express = require("express");\nconst app = express();\n\n// @story shop\napp.get("/orders", (req, res) => {});\n'
        },
        {"app.js": 'app.get("/horoscope", (req, res) => sign());\nfunction sign() {}\n'},
        "GET /horoscope",
        "unclaimed app.js GET /horoscope",
    ),
    "express object of handlers": Application(
        {
            "app.js": 'import express from "express";\nimport handlers from "./handlers.js";\nconst app = express();\n\n// @story shop\napp.get("/orders", handlers.orders);\n',
            "handlers.js": "function orders() {}\n/*more*/export default { orders, horoscope };\n",
        },
        {"app.js": 'app.get("/horoscope", handlers.horoscope);\n', "handlers.js": "function horoscope() {}\n"},
        "GET /horoscope",
        "unclaimed handlers.js GET /horoscope",
    ),
    "nest": Application(
        {
            "shop.controller.ts": 'import { Controller, Get } from "@nestjs/common";\n\n@Controller()\nexport class Shop {\n  // @story shop\n  @Get("orders")\n  orders() {}\n/*more*/}\n'
        },
        {"shop.controller.ts": '  @Get("horoscope")\n  horoscope() {}\n'},
        "GET /horoscope",
        "unclaimed shop.controller.ts GET /horoscope",
    ),
    "react router": Application(
        {
            "App.tsx": 'import { lazy } from "react";\nimport { Route, Routes } from "react-router";\nconst Horoscope = lazy(() => import("./Horoscope"));\n\n// @story shop\nexport const App = () => (\n  <Routes>\n/*more*/  </Routes>\n);\n'
        },
        {
            "App.tsx": '    <Route path="/horoscope" element={<Horoscope />} />\n',
            "Horoscope.tsx": "export default function Horoscope() {}\n",
        },
        "/horoscope",
        "unclaimed Horoscope.tsx /horoscope",
    ),
    "tanstack": Application(
        {
            "main.tsx": 'import { Route } from "./routes/horoscope";\n\n// @story shop\nexport const start = () => Route;\n'
        },
        {
            "routes/horoscope.tsx": 'import { createFileRoute } from "@tanstack/react-router";\n\nexport const Route = createFileRoute("/horoscope")({ component: Page });\nfunction Page() {}\n'
        },
        "/horoscope",
        "unclaimed routes/horoscope.tsx /horoscope",
    ),
    "next": Application(
        {
            "package.json": '{"dependencies": {"next": "16"}}',
            "app/page.tsx": "// @story shop\nexport default function Home() {}\n",
        },
        {"app/horoscope/page.tsx": "export default function Horoscope() {}\n"},
        "/horoscope",
        "drift app/horoscope/page.tsx Horoscope",
    ),
    "sveltekit": Application(
        {
            "package.json": '{"dependencies": {"@sveltejs/kit": "2"}}',
            "src/routes/+page.svelte": "<!-- @story shop -->\n",
        },
        {"src/routes/horoscope/+page.svelte": "<h1>Leo</h1>\n"},
        "/horoscope",
        "unclaimed src/routes/horoscope/+page.svelte /horoscope",
    ),
    "nuxt": Application(
        {"package.json": '{"dependencies": {"nuxt": "4"}}', "pages/index.vue": "<!-- @story shop -->\n"},
        {"server/api/horoscope.get.ts": "export default defineEventHandler(() => 1);\n"},
        "GET /api/horoscope",
        "unclaimed server/api/horoscope.get.ts GET /api/horoscope",
    ),
    "gin method": Application(
        {
            "main.go": 'package main\n\nimport "github.com/gin-gonic/gin"\n\ntype API struct{}\n\n// @story shop\nfunc main() {\n\tr, api := gin.Default(), &API{}\n/*more*/}\n',
            "api.go": "package main\n",
        },
        {"main.go": '\tr.GET("/horoscope", api.Horoscope)\n', "api.go": "func (a *API) Horoscope(c *gin.Context) {}\n"},
        "GET /horoscope",
        "unclaimed api.go GET /horoscope",
    ),
    "cobra": Application(
        {
            "main.go": 'package main\n\nimport "github.com/spf13/cobra"\n\nvar root = &cobra.Command{Use: "shop"}\n\n// @story shop\nfunc main() { root.Execute() }\n'
        },
        {
            "horoscope.go": 'package main\n\nimport "github.com/spf13/cobra"\n\nvar horoscope = &cobra.Command{\n\tUse: "horoscope",\n\tRun: func(*cobra.Command, []string) {},\n}\n\nfunc init() { root.AddCommand(horoscope) }\n'
        },
        "shop horoscope",
        "unclaimed horoscope.go shop horoscope",
    ),
    "axum": Application(
        {
            "src/main.rs": "use axum::{routing::get, Router};\n\n// @story shop\nfn main() {\n    Router::new()\n/*more*/}\n"
        },
        {"src/main.rs": '        .route("/horoscope", get(horoscope));\n}\nfn horoscope() {\n'},
        "GET /horoscope",
        "unclaimed src/main.rs GET /horoscope",
    ),
    "actix": Application(
        {"src/main.rs": "use actix_web::{get, App};\n\n// @story shop\nfn main() {\n    App::new()\n/*more*/}\n"},
        {"src/main.rs": '        .service(horoscope);\n}\n#[get("/horoscope")]\nfn horoscope() {\n'},
        "GET /horoscope",
        "unclaimed src/main.rs GET /horoscope",
    ),
    "clap": Application(
        {
            "src/main.rs": 'use clap::Parser;\n\n// @story shop\nfn main() { Cli::parse(); }\n\n#[derive(Parser)]\n#[command(name = "shop")]\nenum Cli {\n/*more*/}\n'
        },
        {"src/main.rs": "    /// Read the stars.\n    Horoscope,\n"},
        "shop horoscope",
        "unclaimed src/main.rs shop horoscope",
    ),
    "spring": Application(
        {
            "Shop.java": 'import org.springframework.web.bind.annotation.*;\n\n@RestController\nclass Shop {\n  // @story shop\n  @GetMapping("/orders")\n  void orders() {}\n/*more*/}\n'
        },
        {"Shop.java": '  @GetMapping("/horoscope")\n  void horoscope() {}\n'},
        "GET /horoscope",
        "unclaimed Shop.java GET /horoscope",
    ),
    "rails action of a resource": Application(
        {
            "config/routes.rb": "Rails.application.routes.draw do\n  resources :orders\nend\n",
            "app/controllers/orders_controller.rb": "class OrdersController < ApplicationController\n  # @story shop\n  def index\n  end\n/*more*/end\n",
        },
        {"app/controllers/orders_controller.rb": "  def destroy\n  end\n"},
        "DELETE /orders/:id",
        "unclaimed app/controllers/orders_controller.rb DELETE /orders/:id",
    ),
    "laravel": Application(
        {
            "routes/web.php": "<?php\nuse App\\ShopController;\nuse Illuminate\\Support\\Facades\\Route;\n\n// @story shop\nRoute::get('/orders', [ShopController::class, 'orders']);\n",
            "app/ShopController.php": "<?php\nnamespace App;\n\nclass ShopController {\n  function orders() {}\n/*more*/}\n",
        },
        {
            "routes/web.php": "Route::get('/horoscope', [ShopController::class, 'horoscope']);\n",
            "app/ShopController.php": "  function horoscope() {}\n",
        },
        "GET /horoscope",
        "unclaimed app/ShopController.php GET /horoscope",
    ),
    "asp.net minimal": Application(
        {"Program.cs": 'var app = WebApplication.Create();\n\n// @story shop\napp.MapGet("/orders", () => 1);\n'},
        {"Program.cs": 'app.MapGet("/horoscope", () => "Leo");\n'},
        "GET /horoscope",
        "unclaimed Program.cs GET /horoscope",
    ),
}


def before(application):
    return {path: text.replace("/*more*/", "") for path, text in application.files.items()}


def after(application):
    files = {}
    for path, added in application.addition.items():
        text = application.files.get(path, "")
        files[path] = text.replace("/*more*/", added) if "/*more*/" in text else text + added
    return files

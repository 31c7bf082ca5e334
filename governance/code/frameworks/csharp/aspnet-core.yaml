language: csharp
imports: [Microsoft.AspNetCore, Microsoft.EntityFrameworkCore, WebApplication]
manifests: {'*.csproj': 'Microsoft\.NET\.Sdk\.Web|Microsoft\.AspNetCore'}
router_names: '(?i)\w*(?:app|api|group|endpoints|routes|builder)'
rename:
  - {from: '\[controller\]', to: '{class}'}
  - {from: '\[action\]', to: '{function}'}
  - {from: '(?:Controller|Async)(?=/|$)'}
routers:
  - decorator: Route
    target: class
    path: 0
  - call: [Build, WebApplication.Create]
    type: [WebApplication, IEndpointRouteBuilder, RouteGroupBuilder]
  - call: MapGroup
    on_router: true
    path: 0
surfaces:
  - kind: route
    decorator: [HttpGet, HttpPost, HttpPut, HttpPatch, HttpDelete, HttpHead, HttpOptions]
    path: [0, template, Route.0]
    absolute: '~?/'
    rename: &tilde [{from: '^~'}]
    method: callee
  - kind: route
    decorator: Route
    target: function
    unless: {heading: '\bHttp(?:Get|Post|Put|Patch|Delete|Head|Options)\b'}
    path: 0
    absolute: '~?/'
    rename: *tilde
  - kind: route
    definition: '\w+Controller\.\w+'
    where: {heading: '\bpublic\s+(?:async\s+)?(?:Task<)?(?:I?Action|View|Json)Result\b'}
    unless: {heading: '\b(?:Http[A-Z]\w+|Route|NonAction)\s*[\](,]', class_heading: ApiController}
    default_path: '[controller]/[action]'
  - kind: route
    call: [MapGet, MapPost, MapPut, MapPatch, MapDelete]
    on_router: true
    path: 0
    method: callee
    handler: 1
  - kind: route
    call: MapMethods
    on_router: true
    path: 0
    method: 1
    handler: 2
  - kind: page
    base: PageModel
    default_path: '{name}'
    rename: [{from: 'Model$'}]
  - kind: job
    base: 'BackgroundService|IHostedService'
    default_path: '{name}'
support:
  - base: 'Migration|ModelSnapshot|IMiddleware|IExceptionHandler|I(?:Async)?(?:Action|Exception|Result)Filter|TagHelper|ViewComponent|IDesignTimeDbContextFactory'
  - definition: '\w+Middleware|Startup'
examples:
  - files:
      Program.cs: |
        var app = WebApplication.CreateBuilder(args).Build();
        app.MapGet("/health", () => "ok");
        app.MapGroup("/tags").MapTags();
      Tags.cs: |
        using Microsoft.AspNetCore.Routing;

        static class Tags {
            public static void MapTags(this RouteGroupBuilder tags) { tags.MapDelete("/{id}", Remove); }
            static void Remove(int id) {}
        }
      OrdersController.cs: |
        using Microsoft.AspNetCore.Mvc;

        [ApiController, Route("api/[controller]")]
        public class ApiBase : ControllerBase {}

        public class OrdersController : ApiBase {
            [HttpGet("{id}")]
            public IActionResult Read(int id) { return Ok(); }

            [HttpPost]
            [Route("/refunds")]
            public IActionResult Refund() { return Ok(); }
        }

        public class HomeController : Controller {
            public IActionResult Privacy() { return View(); }
        }

        public partial class AddOrders : Migration {}
    surfaces:
      - route GET /health
      - route DELETE /tags/{id} -> Tags.Remove
      - route GET /api/Orders/{id} -> OrdersController.Read
      - route POST /refunds -> OrdersController.Refund
      - route /Home/Privacy -> HomeController.Privacy
    support: [AddOrders]

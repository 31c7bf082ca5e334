language: php
imports: ['Illuminate\']
manifests: {composer.json: '"laravel/(?:lumen-)?framework"'}
facades: [Route]
router_names: '\$router'
controllers: '\w+Controller'
program: artisan
prefixes: {routes/api.php: api}
routers:
  - call: prefix
    on_router: true
    path: 0
  - call: group
    on_router: true
    path: prefix
surfaces:
  - kind: route
    call: [get, post, put, patch, delete, options, any]
    on_router: true
    path: 0
    method: callee
    handler: 1
  - kind: route
    call: match
    on_router: true
    path: 1
    method: 0
    handler: 2
  - kind: route
    call: [view, inertia]
    on_router: true
    path: 0
    default_method: GET
  - kind: route
    call: [resource, apiResource]
    on_router: true
    path: 0
    rename: [{from: '(\w+?)s?\.', to: '\1s/{\1}/'}]
    handler: 1
    expand:
      - {actions: index, method: GET}
      - {actions: create, method: GET, path: /create}
      - {actions: store, method: POST}
      - {actions: show, method: GET, path: '/{id}'}
      - {actions: edit, method: GET, path: '/{id}/edit'}
      - {actions: update, method: PUT, path: '/{id}'}
      - {actions: update, method: PATCH, path: '/{id}'}
      - {actions: destroy, method: DELETE, path: '/{id}'}
  - kind: command
    base: Command
    where: {$signature: .}
    path: $signature
    rename: [{from: '(?s)\s.*'}]
  - kind: job
    base: ShouldQueue
    files: ['**/Jobs/']
    default_path: '{name}'
  - kind: command
    call: Artisan.command
    path: 0
    rename: [{from: '(?s)\s.*'}]
    handler: 1
  - kind: job
    call: [Schedule.call, $schedule.call]
    path: name.0
    default_path: 'scheduled in {file}'
    handler: 0
support:
  - files: [/database/, /config/, /bootstrap/, '**/Providers/', '**/Middleware/', '**/Policies/', '**/Observers/',
      '**/Listeners/', '**/View/Components/', '**/Exceptions/Handler.php', Kernel.php]
examples:
  - files:
      routes/api.php: |
        <?php
        use App\Http\Controllers\OrderController as Orders;
        use Illuminate\Support\Facades\Route;

        Route::get('/health', fn () => Cache::get('/health', 'ok'));
        Route::middleware('auth')->prefix('v1')->group(function () {
            Route::apiResource('orders', Orders::class)->except(['destroy']);
            Route::controller(Orders::class)->group(function () {
                Route::post('/refund', 'refund');
            });
        });
      app/Http/Controllers/OrderController.php: |
        <?php
        namespace App\Http\Controllers;

        class OrderController {
            public function index() {}
            public function destroy() {}
            public function refund() {}
        }
      app/Console/Commands/Close.php: |
        <?php
        use Illuminate\Console\Command;

        class Close extends Command {
            protected $signature = 'orders:close {--force}';
        }
      app/Providers/AppServiceProvider.php: |
        <?php
        use Illuminate\Support\ServiceProvider;

        class AppServiceProvider extends ServiceProvider {}
    surfaces:
      - route GET /api/health
      - route GET /api/v1/orders -> OrderController.index
      - route POST /api/v1/refund -> OrderController.refund
      - command artisan orders:close -> Close
    support: [AppServiceProvider]

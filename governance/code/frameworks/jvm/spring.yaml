language: java
imports: [org.springframework, org.flywaydb]
routers:
  - decorator: RequestMapping
    target: class
    path: &path [value, path, '*']
surfaces:
  - kind: route
    decorator: [GetMapping, PostMapping, PutMapping, PatchMapping, DeleteMapping]
    unless: &client {class_heading: FeignClient}
    path: *path
    method: callee
  - kind: route
    decorator: RequestMapping
    target: function
    unless: *client
    path: *path
    method: method
  - kind: job
    decorator: [Scheduled, KafkaListener, RabbitListener, JmsListener, SqsListener]
    default_path: '{name}'
support:
  - decorator: [ControllerAdvice, RestControllerAdvice, ExceptionHandler, Configuration, SpringBootApplication, Aspect,
      ConfigurationProperties, EventListener, TransactionalEventListener, InitBinder, ModelAttribute]
  - base: 'OncePerRequestFilter|GenericFilterBean|Filter|WebFilter|HandlerInterceptor|WebMvcConfigurer|HealthIndicator|BaseJavaMigration'
examples:
  - files:
      src/main/java/shop/OrderController.java: |
        package shop;

        import org.springframework.web.bind.annotation.*;

        @RestController
        @RequestMapping(OrderController.BASE)
        class OrderController {
          static final String BASE = "/orders";

          @GetMapping("/{id}")
          Order read(@PathVariable long id) { return null; }

          @RequestMapping(method = RequestMethod.POST)
          Order create() { return null; }
        }

        @RestControllerAdvice
        class Errors {}

        @FeignClient("rates")
        interface Rates {
          @GetMapping("/rates")
          String rates();
        }
      src/main/kotlin/shop/Tags.kt: |
        package shop

        import org.springframework.web.bind.annotation.*

        @RestController
        @RequestMapping("api/tags", produces = ["application/json"])
        class Tags {
          @DeleteMapping(value = ["{id}", "by-name/{name}"])
          fun remove() {
          }

          @Scheduled(fixedRate = 1000)
          fun tidy() {
          }
        }
    surfaces:
      - route GET /orders/{id} -> OrderController.read
      - route POST /orders -> OrderController.create
      - route DELETE /api/tags/{id} -> Tags.remove
      - route DELETE /api/tags/by-name/{name} -> Tags.remove
      - job tidy -> Tags.tidy
    support: [Errors]

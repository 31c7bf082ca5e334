language: go
surfaces:
  - kind: program
    definition: main
    default_path: '{file}'
support:
  - files: [magefile.go, '**/migrations/*.go']
examples:
  - files:
      cmd/export/main.go: |
        package main

        func main() {}
    surfaces: [program cmd/export/main.go -> main]

# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: Every way into the product names its story
stories:
  - id: surfaces
    as: owner of a product that agents build
    want: a list of its routes, pages, commands, tools, jobs and programs, each with its story
    so_that: I see what was built that nobody asked for
  - id: unclaimed
    as: owner of a product that agents build
    want: a commit refused when it wires in a surface that no story claims, and passed when it only adds support code
    so_that: invented scope does not hide behind a marked router
  - id: own-frameworks
    as: developer
    want: to describe how my own code registers surfaces, and have the description's examples checked
  - id: wide-marker
    as: developer
    want: to hear when one marker gives its story most of a large repository
    so_that: I do not trust an all-clear that means nothing
scenarios:
  - story: surfaces
    id: listed
    given: an application with marked and unmarked handlers
    then: each surface is listed with its handler and its stories, and the trace counts them
  - story: unclaimed
    id: refused
    given: an adopted application whose entry point is marked
    when: a commit registers a route, a page or a command that no story claims
    then: it is refused once, and passes after `gov spec link`
  - story: unclaimed
    id: not-new
    when: a surface is moved, or its path or its handler is renamed
    then: nothing is reported
  - story: unclaimed
    id: support
    when: a commit adds a migration, an admin class, a layout or an error handler
    then: nothing is reported
  - story: own-frameworks
    id: table
    given: a file in .gov/frameworks/ that describes a table of commands
    then: a new entry without a story is refused, and a wrong example is an error
  - story: wide-marker
    id: chain
    given: a marker from which most definitions can be reached
    then: one note names it, with the chain that does it

# yaml-language-server: $schema=../.gov/schemas/spec.json
goal: Little is kept from a conversation, and all of it has evidence
stories:
  - id: memory-extract
    as: developer
    want: what a conversation learned taken from its transcript
    so_that: the next one need not find it again
  - id: memory-model
    as: developer
    want: a local model of my own choice to help with extraction and search
    so_that: memory also finds what the rules miss
  - id: memory-verify
    as: developer
    want: to see what memory would have handed to my past conversations
    so_that: I can judge it before I switch it on
scenarios:
  - {story: memory-extract, id: formats, when: one conversation comes in any format or encoding, then: the slices are the same}
  - {story: memory-extract, id: damage, when: records are unknown or cut off, then: they are counted and passed over}
  - {story: memory-extract, id: own-words, when: text was injected or pasted, then: it is not taken for the user's}
  - {story: memory-extract, id: evidence, given: a file was rewritten after it was read, when: the transcript is extracted, then: what rests on it is dropped}
  - {story: memory-extract, id: scope, when: a transcript is of another repository, then: nothing is kept}
  - {story: memory-extract, id: secrets, when: a transcript holds a secret, then: it is neither stored nor sent}
  - {story: memory-model, id: quotes, when: the model's output breaks the schema or does not quote, then: it is dropped}
  - {story: memory-model, id: fallback, when: the server is slow or down, then: the rules serve}
  - {story: memory-model, id: own-settings, when: a repository names an endpoint, then: it is not contacted}
  - {story: memory-verify, id: earlier-only, when: a folder is verified, then: each prompt meets only earlier slices and the store is untouched}
  - {story: memory-verify, id: labels, when: labels are given, then: they are reported beside the slices}

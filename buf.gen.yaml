version: v2
inputs:
  - directory: src/protocol
plugins:
  - local: protoc-gen-es
    out: src/protocol/generated
    opt: [target=ts, json_types=true]

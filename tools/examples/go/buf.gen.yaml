version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: example/stubs
plugins:
  - local: [go, tool, protoc-gen-go]
    out: stubs
    opt: paths=source_relative
  - local: [go, tool, protoc-gen-go-grpc]
    out: stubs
    opt: paths=source_relative

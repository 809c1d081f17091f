import shapes

items = [{apiVersion = "example.org/v1", kind = shapes.kind, metadata.name = "cached"}]

type: object
properties:
  id: {$ref: "common.json#/$defs/id"}
  name: {$ref: "common.json#/$defs/text"}
  icon: {$ref: "common.json#/$defs/image"}
  foundAt: {type: string, x-ref: place}

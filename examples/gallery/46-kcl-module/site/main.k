import shapes

oxr = option("params").oxr
ocds = option("params").ocds

networkId = ocds?.network?.Resource?.status?.atProvider?.id

_items: [any] = [{
    apiVersion = "net.example.org/v1"
    kind = "Network"
    metadata = shapes.named("network")
    spec.forProvider.region = oxr.spec.region
}]

if networkId:
    _items += [{
        apiVersion = "net.example.org/v1"
        kind = "Subnet"
        metadata = shapes.named("subnet-" + zone.name)
        spec.forProvider = {
            networkId = networkId
            cidr = shapes.Zone {**zone}.cidr
        }
    } for zone in oxr.spec.zones]

items = _items

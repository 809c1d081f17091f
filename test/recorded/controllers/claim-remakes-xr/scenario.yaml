# A claim whose XR is deleted makes it again.
until: 28s
timeline:
  - at: 10s
    delete: {apiVersion: claim-remakes-xr.example.org/v1, kind: XCache, name: demo-xr}

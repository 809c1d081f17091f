module fixpoint/native/kcl

go 1.25.0

require (
	golang.org/x/sys v0.25.0
	kcl-lang.io/lib v0.12.4
)

require (
	github.com/ebitengine/purego v0.9.1 // indirect
	github.com/gofrs/flock v0.12.1 // indirect
	google.golang.org/protobuf v1.36.11 // indirect
)

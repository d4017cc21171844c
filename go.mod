module github.com/chitin-ecs/chitin

go 1.26.0

require (
	github.com/fsnotify/fsnotify v1.9.0
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/mathgl v1.0.0
	github.com/golang-jwt/jwt/v5 v5.3.1
	github.com/mlange-42/arche v0.15.3
	github.com/qmuntal/gltf v0.28.0
	github.com/quic-go/quic-go v0.66.0
	github.com/santhosh-tekuri/jsonschema/v6 v6.0.3
	github.com/veandco/go-sdl2 v0.4.39
	go.yaml.in/yaml/v4 v4.0.0
	golang.org/x/image v0.48.0
	golang.org/x/net v0.56.0
	golang.org/x/sys v0.50.0
	golang.org/x/term v0.45.0
	golang.org/x/text v0.44.0
	pgregory.net/rapid v1.3.0
)

require golang.org/x/crypto v0.54.0 // indirect

tool github.com/chitin-ecs/chitin/cmd/chitin

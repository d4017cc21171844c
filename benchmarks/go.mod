module github.com/chitin-ecs/chitin/benchmarks

go 1.26.0

replace github.com/chitin-ecs/chitin => ../

tool github.com/chitin-ecs/chitin/cmd/chitin

require (
	github.com/chitin-ecs/chitin v0.0.0
	github.com/go-gl/mathgl v1.0.0
	github.com/mlange-42/ark v0.8.3
)

require (
	github.com/fsnotify/fsnotify v1.9.0 // indirect
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/mlange-42/arche v0.15.3 // indirect
	github.com/qmuntal/gltf v0.28.0 // indirect
	github.com/quic-go/quic-go v0.66.0 // indirect
	github.com/veandco/go-sdl2 v0.4.39 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/crypto v0.54.0 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/net v0.56.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

ignore ./colyseus/node_modules

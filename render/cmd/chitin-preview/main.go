//go:build cgo

// Chitin-preview draws models, effects or a map into a PNG file. It needs no display.
//
//	chitin-preview models FILE [NAME...]    a sheet of models, from YAML or glTF
//	chitin-preview effects FILE [NAME...]   each effect at several moments
//	chitin-preview map FILE [NAME]          views of a YAML map, or of a map in a folder of packs
//
// Run it with -h for its options.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/model"
)

func init() { runtime.LockOSThread() }

func main() {
	if err := run(os.Args[1:], os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

const usage = `usage: chitin-preview models|effects|map FILE [NAME...] [options]

  models FILE [NAME...]   a sheet of the models in a glTF file, a YAML file or a folder of YAML files
  effects FILE [NAME...]  each effect in a YAML file or a folder of them, at several moments
  map FILE [NAME]         views of a YAML map or a .bsp file, or of the map NAME in a folder of packs
`

type options struct {
	file, output      string
	names, channels   []string
	cell, columns     int
	quality           render.Quality
	pose              model.Pose
	turn              float64
	views             int
	bare, firstPerson bool
	burn, unbuilt     float64
	dim               float64
	cameras           [][]float32
}

// numbers reads from fewest to most of them, with commas between.
func numbers(text string, fewest, most int) (list []float32, err error) {
	for word := range strings.SplitSeq(text, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(word), 32)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number", word)
		}
		list = append(list, float32(x))
	}
	if len(list) < fewest || len(list) > most {
		return nil, fmt.Errorf("expected from %d to %d numbers, found %d", fewest, most, len(list))
	}
	return list, nil
}

func (o *options) flags() *flag.FlagSet {
	f := flag.NewFlagSet("chitin-preview", flag.ContinueOnError)
	f.StringVar(&o.output, "o", "preview.png", "the `file` to write")
	f.IntVar(&o.cell, "size", 0, "the height of each picture in `pixels` (default: by how many there are)")
	f.IntVar(&o.columns, "columns", 0, "pictures in a row (default: by how many there are)")
	f.BoolFunc("low", "draw at the low quality", func(string) error { o.quality = render.Low; return nil })
	f.BoolVar(&o.bare, "bare", false, "leave out the figures above each picture")
	f.IntVar(&o.views, "views", 1, "models: pictures of each, from all round")
	f.Float64Var(&o.turn, "turn", 35, "models: `degrees` from straight ahead that the first is seen from")
	f.BoolVar(&o.firstPerson, "first-person", false, "models: as held, seen from their origin")
	f.Float64Var(&o.pose.Time, "time", 0, "models: the pose's `seconds`")
	f.StringVar(&o.pose.Clip, "clip", "", "models: the `name` of a glTF animation")
	f.Float64Var(&o.burn, "burn", 0, "models: how charred, from 0 to 1")
	f.Float64Var(&o.dim, "dim", 0, "models: how far their lamps are out, from 0 to 1")
	f.Float64Var(&o.unbuilt, "unbuilt", 0, "models: how much is missing, from 0 to 1")
	f.Func("walk", "models: walk at full stride, this many `cycles` in", func(text string) error {
		cycles, err := numbers(text, 1, 1)
		if err == nil {
			o.pose.Walk, o.pose.Stride = cycles[0], 1
		}
		return err
	})
	f.Func("set", "models: a channel, as `NAME=VALUE`; may be repeated", func(text string) error {
		name, value, _ := strings.Cut(text, "=")
		o.channels = append(o.channels, name)
		values, err := numbers(value, 1, 1)
		if err == nil && !o.pose.Set(name, values[0]) {
			err = fmt.Errorf("a pose holds only %d channels", model.MaxChannels)
		}
		return err
	})
	f.Func("camera", "map: a view, as `X,Y,Z,YAW[,PITCH]`; may be repeated (default: from some of its entities)", func(text string) error {
		camera, err := numbers(text, 4, 5)
		o.cameras = append(o.cameras, append(camera, 0))
		return err
	})
	return f
}

func run(args []string, messages io.Writer) error {
	o := options{quality: render.High}
	f := o.flags()
	f.SetOutput(io.Discard)
	var words []string
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			_, _ = fmt.Fprint(messages, usage, "\n")
			f.SetOutput(messages)
			f.PrintDefaults()
			return err
		} else if err != nil {
			return err
		}
		if args = f.Args(); len(args) > 0 {
			words, args = append(words, args[0]), args[1:]
		}
	}
	subjects := map[string]func(*options, io.Writer) (sheet, error){"models": modelSheet, "effects": effectSheet, "map": mapSheet}
	if len(words) < 2 || subjects[words[0]] == nil {
		return errors.New(usage + "\n-h lists the options")
	}
	if o.views < 1 || o.views > 64 || o.cell < 0 || o.columns < 0 {
		return errors.New("-views goes from 1 to 64, and -size and -columns cannot be negative")
	}
	o.file, o.names = words[1], words[2:]
	s, err := subjects[words[0]](&o, messages)
	if err != nil {
		return err
	}
	picture, err := s.draw(&o)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(o.output, encoded.Bytes(), 0o644)
}

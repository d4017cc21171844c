package maps

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Limits on what a map or a layout file may place.
const (
	maxBuildings  = 512
	maxLayoutSize = 1 << 20
	maxSkipped    = 10 // lines that are named
)

var up = mgl32.Vec3{0, 0, 1}

// classes gives the layout name of each of Unvanquished's map entities.
var classes = map[string]string{
	"team_human_reactor": "reactor", "team_human_spawn": "telenode", "team_human_armoury": "arm",
	"team_human_medistat": "medistat", "team_human_drill": "drill", "team_human_repeater": "drill",
	"team_human_mgturret": "mgturret", "team_human_rocketpod": "rocketpod",
	"team_alien_overmind": "overmind", "team_alien_spawn": "eggpod", "team_alien_leech": "leech",
	"team_alien_barricade": "barricade", "team_alien_acid_tube": "acid_tube", "team_alien_spiker": "spiker",
	"team_alien_trapper": "trapper", "team_alien_booster": "booster", "team_alien_hive": "hive",
}

// furnish gives a map its buildings: from the layout asked for, or else its own,
// those of its first layout file, or bases that it finds room for.
func furnish(m *Map, files fs.FS, layout string) (*Map, error) {
	folder := path.Join("layouts", m.Name)
	m.Layout = entityLayout(m.Level)
	if layout == "" {
		m.Warnings = entityWarnings(m.Level, m.Layout)
	}
	if layout == "" && !playable(m.Layout) {
		layout = firstLayout(files, folder)
	}
	if layout != "" {
		layout = path.Join(folder, strings.TrimSuffix(layout, ".dat")+".dat")
	}
	return m.completeLayout(files, layout)
}

// completeLayout reads a layout file, or with "" founds bases if the map's own buildings will not do.
func (m *Map) completeLayout(files fs.FS, layoutFile string) (*Map, error) {
	var err error
	if layoutFile != "" {
		err = m.readLayout(files, layoutFile)
	} else if !playable(m.Layout) {
		m.Layout, err = foundBases(m.Level)
	}
	if err != nil {
		return nil, err
	}
	if len(m.Layout) > maxBuildings {
		return nil, fmt.Errorf("it places %d buildings, and the limit is %d", len(m.Layout), maxBuildings)
	}
	m.Overview = overview(m)
	return m, nil
}

// playable reports whether both teams can spawn.
func playable(layout []Placement) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(layout, func(p Placement) bool { return p.Name == name })
	}
	return has("telenode") && has("eggpod")
}

func entityLayout(l *level.Level) (layout []Placement) {
	for _, e := range l.Entities() {
		name, ok := classes[strings.ToLower(e.Class)]
		if !ok {
			continue
		}
		p := Placement{Name: name, Position: e.Position, Normal: up, Yaw: e.Yaw}
		if name == "telenode" || name == "eggpod" {
			p.Yaw += 180
		}
		layout = append(layout, p)
	}
	return layout
}

// entityWarnings names the entities that are meant as buildings, and will not stand.
func entityWarnings(l *level.Level, layout []Placement) (warnings []string) {
	if len(layout) > 0 && !playable(layout) {
		warnings = append(warnings, "the map's own buildings are left out, as they lack a team_human_spawn or a team_alien_spawn")
	}
	var unknown []string
	for _, e := range l.Entities() {
		class := strings.ToLower(e.Class)
		if classes[class] == "" && (strings.HasPrefix(class, "team_human_") || strings.HasPrefix(class, "team_alien_")) {
			unknown = append(unknown, class)
		}
	}
	slices.Sort(unknown)
	for _, class := range slices.Compact(unknown) {
		warnings = append(warnings, fmt.Sprintf("entities of the class %.64q are left out, as no building has it", class))
	}
	return warnings
}

func firstLayout(files fs.FS, folder string) string {
	entries, _ := fs.ReadDir(files, folder) // most maps have no such folder
	for _, entry := range entries {
		if path.Ext(entry.Name()) == ".dat" && !strings.HasPrefix(entry.Name(), ".") {
			return entry.Name()
		}
	}
	return ""
}

// readLayout reads a layout file. As in Unvanquished, it skips bad lines.
func (m *Map) readLayout(files fs.FS, name string) (err error) {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxLayoutSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxLayoutSize {
		return fmt.Errorf("%s is over the limit of %d bytes", name, maxLayoutSize)
	}
	m.sources[sharedLayout] = text
	m.Layout = nil
	unnamed := 0
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if p, err := parsePlacement(fields); err == nil {
			m.Layout = append(m.Layout, p)
		} else if len(m.Skipped) < maxSkipped {
			m.Skipped = append(m.Skipped, fmt.Sprintf("%s:%d: %v", name, i+1, err))
		} else {
			unnamed++
		}
	}
	if unnamed > 0 {
		m.Skipped = append(m.Skipped, fmt.Sprintf("%s: and %d more", name, unnamed))
	}
	if !playable(m.Layout) {
		return errors.New(strings.Join(append([]string{name + " needs a telenode and an eggpod"}, m.Skipped...), "\n"))
	}
	return nil
}

// parsePlacement reads a name, a position, angles, a normal and a turret's aim.
func parsePlacement(fields []string) (Placement, error) {
	var n [12]float32
	if len(fields) != 1+len(n) {
		return Placement{}, fmt.Errorf("expected a name and %d numbers with spaces between, found %d words", len(n), len(fields))
	}
	for i, field := range fields[1:] {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || !(math.Abs(value) <= level.MaxCoordinate) {
			return Placement{}, fmt.Errorf("expected a number such as -12.5, found %.20q", field)
		}
		n[i] = float32(value)
	}
	p := Placement{Name: strings.ToLower(fields[0]), Position: mgl32.Vec3(n[0:3]), Normal: up, Yaw: n[4]}
	if normal := mgl32.Vec3(n[6:9]); detmath.Len(normal) > 0.01 {
		p.Normal = detmath.Normalize(normal)
	}
	if p.Name == "repeater" {
		p.Name = "drill"
	}
	return p, nil
}

func overview(m *Map) View {
	for _, e := range m.Level.Entities() {
		if e.Class == "info_player_intermission" || e.Class == "pos_player_intermission" {
			return View{e.Position, e.Yaw}
		}
	}
	return View{detmath.AddScaled(m.Layout[0].Position, up, 48), m.Layout[0].Yaw}
}

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
)

// compatibility is what an old client and an old save would lose.
type compatibility struct {
	Breaks int       `json:"breaks"`
	Client []finding `json:"client"`
	Save   []finding `json:"save"`
}

type finding struct {
	Severity string `json:"severity"`
	Subject  string `json:"subject"`
	Text     string `json:"text"`
}

func compatCommand(flags *flag.FlagSet, args []string, out, warnings *strings.Builder) error {
	asJSON := flags.Bool("json", false, "")
	var allowed []string
	flags.Func("allow", "", func(subject string) error {
		allowed = append(allowed, subject)
		return nil
	})
	var oldPath, newPath string
	if err := parseArgs(flags, args, &oldPath, &newPath); err != nil {
		return err
	}
	if oldPath == "" || newPath == "" {
		return usageError{errors.New("compat needs the old schema and the new")}
	}
	old, now, err := loadBoth(schemaFile(oldPath), schemaFile(newPath), warnings)
	if err != nil {
		return err
	}

	var result compatibility
	result.Client = result.add(model.Adapt(now.Public(old).Schema, old).Findings, nil)
	result.Save = result.add(saveFindings(old, now), allowed)
	for _, subject := range allowed {
		if !slices.ContainsFunc(result.Save, func(f finding) bool { return f.Severity == "allowed" && names(subject, f.Subject) }) {
			fmt.Fprintf(warnings, "chitin: --allow %q matches no break of a save\n", subject)
		}
	}
	if *asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(result); err != nil {
			return err
		}
	} else {
		writeFindings(out, "An old client on the new server", result.Client)
		writeFindings(out, "An old save in the new game", result.Save)
	}
	if result.Breaks > 0 {
		return fmt.Errorf("the new schema breaks old clients or saves (breaks: %d)", result.Breaks)
	}
	return nil
}

func schemaFile(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, schema.FileName)
	}
	return path
}

// loadBoth reads the old schema's imports from its own Go module. A copy that has none gets the new one's.
func loadBoth(oldFile, newFile string, warnings *strings.Builder) (old, now *model.Schema, err error) {
	newer, err := schema.Load(newFile, schema.Options{AtRunTime: true})
	if err != nil {
		return nil, nil, err
	}
	options := schema.Options{AtRunTime: true, DefaultPackage: newer.Root.Name}
	module := moduleOf(oldFile)
	if module == "" {
		options.ImportFrom = filepath.Dir(newFile)
	}
	older, err := schema.Load(oldFile, options)
	if err != nil {
		return nil, nil, err
	}
	if len(older.Packages) > 1 && (module == "" || module == moduleOf(newFile)) {
		warnings.WriteString("chitin: the old schema has no Go module of its own, so changes in the packages that it imports are not seen; give an old checkout for those\n")
	}
	return older.Model(), newer.Model(), nil
}

// moduleOf returns the folder of the nearest go.mod above a file, or "".
func moduleOf(file string) string {
	dir, err := filepath.Abs(file)
	for err == nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// saveFindings takes a narrower type for a risk, as most such edits fit all the values that a game has.
func saveFindings(old, now *model.Schema) (found []model.Finding) {
	mapping := model.Match(old, now).Merge()
	mapping.ForeseeSave(func(what, why string, cause model.Cause) {
		if cause == model.CauseUnfit {
			found = append(found, model.Finding{Severity: model.Risk, Subject: what, Text: "for some values, " + why})
		} else {
			found = append(found, model.Finding{Severity: model.Break, Subject: what, Text: why})
		}
	})
	unsaved := func(subject string) {
		found = append(found, model.Finding{Severity: model.Note, Subject: subject, Text: "it is no longer saved, so a load leaves it out"})
	}
	for _, k := range old.Kinds {
		if _, partner := mapping.Kind(k.ID); partner != nil && partner.Transient && !k.Transient {
			unsaved(k.Name)
		}
	}
	for _, f := range mapping.Fields {
		if (f.To.Transient || f.New.Transient) && !f.From.Transient && !f.Old.Transient {
			unsaved(f.From.Name + "." + f.Old.Name)
		}
	}
	return found
}

// add counts the breaks that are not allowed, and returns each finding once, the worst first.
func (c *compatibility) add(found []model.Finding, allowed []string) []finding {
	slices.SortFunc(found, func(a, b model.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Text, b.Text))
	})
	listed := []finding{}
	for _, f := range slices.Compact(found) {
		severity := [...]string{model.Note: "note", model.Risk: "risk", model.Break: "break"}[f.Severity]
		switch {
		case f.Severity != model.Break:
		case slices.ContainsFunc(allowed, func(subject string) bool { return names(subject, f.Subject) }):
			severity = "allowed"
		default:
			c.Breaks++
		}
		listed = append(listed, finding{severity, f.Subject, f.Text})
	}
	return listed
}

func names(given, qualified string) bool {
	return given == qualified || given == model.ShortName(qualified)
}

func writeFindings(out *strings.Builder, title string, found []finding) {
	if len(found) == 0 {
		fmt.Fprintf(out, "%s loses nothing.\n", title)
		return
	}
	fmt.Fprintf(out, "%s:\n", title)
	for _, f := range found {
		fmt.Fprintf(out, "  %-7s %s: %s\n", f.Severity, f.Subject, f.Text)
	}
}

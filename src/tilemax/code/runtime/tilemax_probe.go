// Runs inside a probed Go program. The files' formats are described in trace.py and trials.py.
// It shares the learner's package, so every name here has a prefix, the imports too.
package main

import (
	tilemaxOS "os"
	tilemaxReflect "reflect"
	tilemaxDebug "runtime/debug"
	tilemaxStrconv "strconv"
	tilemaxStrings "strings"
	tilemaxTime "time"
)

const tilemaxMostItems, tilemaxMostNesting = 12, 2
const tilemaxProfileNanoseconds = 600_000_000

var (
	tilemaxRequest  = append(tilemaxStrings.Split(tilemaxText("tilemax.request"), "\n"), "", "", "", "")
	tilemaxSettings = append(tilemaxNumbers(tilemaxRequest[1]), 0, 0, 0, 0, 0)
	tilemaxSize     = tilemaxSettings[0]
	tilemaxOffset   = tilemaxSettings[1]
	tilemaxReads    = tilemaxSettings[3]
	tilemaxProbes   = tilemaxTable(tilemaxNumbers(tilemaxRequest[2]), 1)
	tilemaxEdges    = tilemaxNumbers(tilemaxRequest[3])
	tilemaxTrial    = append(tilemaxNumbers(tilemaxText("tilemax.trials")), 0) // its fuel comes first
	tilemaxOn       = tilemaxTable(tilemaxTrial[1:], 2)

	tilemaxStep, tilemaxProbe, tilemaxDepth, tilemaxTicks int
	tilemaxReadsLeft                                      int
	tilemaxInWindow                                       bool
	tilemaxTrace, tilemaxFound                            []byte
	tilemaxLastReport                                     string

	tilemaxBegan    = tilemaxTime.Now()
	tilemaxLastTime int
	tilemaxSpent    [1 << 12][3]int // for each probe: its last step, its count and its time
)

func tilemaxText(name string) string {
	data, _ := tilemaxOS.ReadFile(name)
	return string(data)
}

func tilemaxNumbers(line string) (numbers []int) {
	for _, word := range tilemaxStrings.Fields(line) {
		number, _ := tilemaxStrconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return
}

// Of pairs of an index and its value, or of indexes whose value is 1.
func tilemaxTable(numbers []int, width int) []int {
	table := make([]int, 1<<14)
	for i := 0; i+width <= len(numbers); i += width {
		table[numbers[i]] = 1
		if width == 2 {
			table[numbers[i]] = numbers[i+1]
		}
	}
	return table
}

func tilemaxExiting(code int) int {
	tilemaxOS.WriteFile("tilemax.trace", tilemaxTrace, 0o600)
	if tilemaxTicks > 0 {
		tilemaxOS.Stderr.WriteString("\n" + tilemaxStrconv.Itoa(tilemaxTicks) + "\n")
	}
	return code
}

func tilemaxLeave() {
	if tilemaxDepth--; tilemaxDepth == 0 {
		tilemaxExiting(0)
	}
}

func tilemaxTrap() bool {
	tilemaxOS.Exit(tilemaxExiting(1))
	return false
}

func tilemaxTick() {
	if tilemaxTicks++; tilemaxTicks == 1 {
		tilemaxDebug.SetMaxStack(16 << 20) // so that an endless recursion ends soon
	} else if tilemaxTicks >= tilemaxTrial[0] {
		tilemaxTrap()
	}
}

func tilemaxStop(mark string) {
	tilemaxTrace = append(tilemaxTrace, mark...)
	if tilemaxSettings[4] != 0 {
		tilemaxOS.Exit(tilemaxExiting(0))
	}
	tilemaxProbes, tilemaxInWindow = tilemaxTable(nil, 1), false
}

func tilemaxProfile(probe int) {
	now, own := int(tilemaxTime.Since(tilemaxBegan)), &tilemaxSpent[probe]
	own[0], own[1], own[2], tilemaxLastTime = tilemaxStep, own[1]+1, own[2]+now-tilemaxLastTime, now
	if now < tilemaxProfileNanoseconds {
		return
	}
	text := tilemaxStrconv.Itoa
	for i, own := range tilemaxSpent {
		if own[1] > 0 {
			line := text(own[0]) + " " + text(i) + " 0 spent:" + text(own[1]) + "," + text(own[2]) + "\n"
			tilemaxTrace = append(tilemaxTrace, line...)
		}
	}
	tilemaxStop("")
}

// Whether this probe is to report.
func tilemaxBegin(probe int) bool {
	if tilemaxReads < 0 {
		tilemaxProfile(probe)
	}
	if tilemaxStep++; len(tilemaxEdges) > 0 && tilemaxStep == tilemaxEdges[0] {
		tilemaxInWindow, tilemaxEdges = !tilemaxInWindow, tilemaxEdges[1:]
		if len(tilemaxEdges) == 0 {
			tilemaxStop("")
		}
	}
	tilemaxProbe = probe
	return tilemaxInWindow || tilemaxProbes[probe] != 0
}

// Takes each variable's name and address.
func tilemaxReport(variables ...interface{}) {
	tilemaxFound = tilemaxFound[:0]
	for i := 0; i < len(variables); i += 2 {
		if name, only := variables[i].(string), tilemaxRequest[0]; only == "" || tilemaxStrings.HasPrefix(only, name) {
			tilemaxSee(name, tilemaxReflect.ValueOf(variables[i+1]), 0)
		}
	}
	report := string(tilemaxFound)
	if report == "" && tilemaxRequest[4] != "" {
		return
	}
	if report == tilemaxLastReport {
		report = " ^"
	} else {
		tilemaxLastReport = report
	}
	tilemaxReadsLeft = tilemaxReads
	head := tilemaxJoined([]int64{int64(tilemaxStep), int64(tilemaxProbe), int64(tilemaxDepth)}, ' ')
	if tilemaxTrace = append(tilemaxTrace, head+report+"\n"...); len(tilemaxTrace) > tilemaxSettings[2] {
		tilemaxStop("!\n")
	}
}

// A value that a statement reads.
func tilemaxRead[T interface{}](node int, value T) T {
	if tilemaxInWindow || tilemaxReadsLeft > 0 {
		tilemaxReadsLeft--
		shown, seen := "?", tilemaxReflect.ValueOf(value)
		if seen.Kind() == tilemaxReflect.Bool {
			shown = map[bool]string{true: "T", false: "F"}[seen.Bool()]
		} else if seen.CanInt() {
			shown = tilemaxStrconv.FormatInt(seen.Int(), 10)
		} else if seen.Kind() == tilemaxReflect.String && seen.Len() < 9 && !tilemaxStrings.ContainsAny(seen.String(), " \r\n") {
			shown = "'" + seen.String()
		}
		tilemaxTrace = append(tilemaxTrace, "~"+tilemaxStrconv.Itoa(node)+" "+shown+"\n"...)
	}
	return value
}

func tilemaxJoined(numbers []int64, between byte) string {
	var text []byte
	for _, number := range numbers {
		text = tilemaxStrconv.AppendInt(append(text, between), number, 10)
	}
	return string(text[1:])
}

// What pointers lead to, and its length if it is an array or a slice.
func tilemaxItems(value tilemaxReflect.Value) (tilemaxReflect.Value, int) {
	for value.Kind() == tilemaxReflect.Ptr || value.Kind() == tilemaxReflect.Interface {
		value = value.Elem()
	}
	if value.Kind() == tilemaxReflect.Slice || value.Kind() == tilemaxReflect.Array {
		return value, value.Len()
	}
	return value, 0
}

// Appends the tiles of a row, or gives nil. A cell may be a struct of a tile and a flag.
func tilemaxCells(cells []int64, row tilemaxReflect.Value, start, end int) []int64 {
	row, length := tilemaxItems(row)
	for i := start; i < end; i++ {
		if i >= length {
			return nil
		}
		cell := row.Index(i)
		if cell.Kind() == tilemaxReflect.Struct && cell.NumField() > 0 {
			cell = cell.Field(0)
		}
		if cell.CanInt() {
			cells = append(cells, cell.Int())
		} else if cell.CanUint() {
			cells = append(cells, int64(cell.Uint()))
		} else {
			return nil
		}
	}
	return cells
}

func tilemaxAdd(label string, cells []int64) bool {
	if len(cells) == 0 {
		return false
	}
	if text := tilemaxJoined(cells, ','); tilemaxRequest[4] == "" || tilemaxStrings.Contains(tilemaxRequest[4], text) {
		tilemaxFound = append(tilemaxFound, " "+label+text...)
	}
	return true
}

func tilemaxSee(name string, value tilemaxReflect.Value, nesting int) {
	value, length := tilemaxItems(value)
	size, offset, end := tilemaxSize, tilemaxOffset, tilemaxOffset+tilemaxSize
	if value.Kind() == tilemaxReflect.Struct && nesting < tilemaxMostNesting {
		// Only the learner's own types are looked into.
		for i, from := 0, value.Type().PkgPath(); i < value.NumField() && (from == "main" || from == ""); i++ {
			tilemaxSee(name+"."+value.Type().Field(i).Name, value.Field(i), nesting+1)
		}
	}
	if length == 0 {
		return
	}
	if value.Index(0).CanInt() || value.Index(0).CanUint() {
		tilemaxAdd(name+"=", tilemaxCells(nil, value, 0, size*size))
		if length < end {
			end = length
		}
		if tilemaxInWindow || tilemaxReads > 0 {
			tilemaxAdd(name+":", tilemaxCells(nil, value, 0, end))
		}
		return
	}
	cells := []int64{}
	for row := offset; row < end && row < length && cells != nil; row++ {
		cells = tilemaxCells(cells, value.Index(row), offset, end)
	}
	if len(cells) == size*size && tilemaxAdd(name+"=", cells) {
		if rows := value.Index(offset); tilemaxInWindow && size > 1 && rows.Kind() == tilemaxReflect.Slice && rows.CanAddr() {
			tilemaxAdd(name+"@", []int64{int64(rows.UnsafeAddr()), int64(rows.Pointer()), int64(value.Index(offset + 1).Pointer())})
		}
	} else if nesting < tilemaxMostNesting && length <= tilemaxMostItems && !tilemaxStrings.HasSuffix(name, "]") {
		for i := 0; i < length; i++ {
			tilemaxSee(name+"["+tilemaxStrconv.Itoa(i)+"]", value.Index(i), nesting+1)
		}
	}
}

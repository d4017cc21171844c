package stored

// leastObjectBytes is the length of {"name":"A"}.
const leastObjectBytes = 12

// isTooDense reports whether a schema of format 1 has more objects, or more items in its lists of
// objects, than a true one of its length could. encoding/json would allocate
// hundreds of bytes for each two or three of those before anything could be checked.
func isTooDense(text []byte) bool {
	var objects, items int
	var counted []bool // for each open object or list, whether its items count
	var key []byte     // the last string
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			key = stringAt(text[i+1:])
			i += len(key) + 1
		case '{':
			objects++
			counted = append(counted, false)
		case '[':
			scalars := string(key) == "values" || string(key) == "components" && len(counted) > 1
			counted = append(counted, !scalars)
		case '}', ']':
			counted = counted[:max(len(counted)-1, 0)]
		case ',':
			if len(counted) > 0 && counted[len(counted)-1] {
				items++
			}
		}
	}
	return max(objects-1, items) > len(text)/leastObjectBytes
}

// stringAt returns text up to the quote that ends a string.
func stringAt(text []byte) []byte {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[:i]
		}
	}
	return text
}

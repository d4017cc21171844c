package memory

import (
	"syscall"
	"unsafe"
)

// Make returns a list of zeros that will be read at random. If it is large it asks
// for huge pages, without which finding a page takes longer than reading from it.
func Make[T any](length int) []T {
	const hugePage = 2 << 20
	list := make([]T, length)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), uintptr(length)*unsafe.Sizeof(list[0]))
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(list))) % hugePage)
	if whole := (len(bytes) - skip) / hugePage * hugePage; whole > 0 {
		// A kernel may refuse, which costs only time. Small pages that the heap had used before have to go first.
		if syscall.Madvise(bytes[skip:][:whole], syscall.MADV_HUGEPAGE) == nil {
			_ = syscall.Madvise(bytes[skip:][:whole], syscall.MADV_DONTNEED)
		}
	}
	return list
}

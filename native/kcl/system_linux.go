package main

import (
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Opened before confine would forbid it.
var statm, _ = os.Open("/proc/self/statm")

func residentBytes() uint64 {
	var size, resident uint64
	text := make([]byte, 128)
	length, _ := statm.ReadAt(text, 0)
	fmt.Sscan(string(text[:length]), &size, &resident)
	return resident * uint64(os.Getpagesize())
}

// confine has the kernel hold this thread to its scratch folder and to reading the cache. It is a second wall behind
// the refusals, so a kernel without Landlock is no error.
func confine(scratch, cache string) error {
	const read = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	const everything = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
	handled := uint64(everything)
	rules, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return nil
	}
	defer unix.Close(int(rules))
	for folder, access := range map[string]uint64{scratch: everything, cache: read} {
		opened, err := unix.Open(folder, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err != nil {
			continue
		}
		rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(opened)}
		_, _, errno = unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, rules, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		unix.Close(opened)
		if errno != 0 {
			return fmt.Errorf("cannot allow %s: %w", folder, errno)
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno = unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules, 0, 0); errno != 0 {
		return fmt.Errorf("cannot confine the engine: %w", errno)
	}
	return nil
}

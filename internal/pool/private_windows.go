package pool

import (
	"os"

	"golang.org/x/sys/windows"
)

// isExposed reports whether a file has the readers of its folder, as a copy does.
func isExposed(file *os.File) bool {
	security, err := windows.GetSecurityInfo(windows.Handle(file.Fd()), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return false
	}
	control, _, err := security.Control()
	return err == nil && control&windows.SE_DACL_PROTECTED == 0
}

func makePrivate(path string) error {
	self, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	// This list inherits nothing, and gives all rights to this user.
	security, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + self.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := security.DACL()
	if err != nil {
		return err
	}
	const replace = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, replace, nil, nil, list, nil)
}

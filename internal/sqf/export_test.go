package sqf

// CompileAll turns code, and every block in it, into bytecode without running it.
func CompileAll(code *Code) error {
	p, err := code.program()
	if err != nil {
		return err
	}
	for _, constant := range p.constants {
		if block := constant.Code(); block != nil {
			if err := CompileAll(block); err != nil {
				return err
			}
		}
	}
	return nil
}

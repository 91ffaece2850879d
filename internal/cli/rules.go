package cli

func ruleNames() []string { return nil }

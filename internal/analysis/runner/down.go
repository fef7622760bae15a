package runner

// Down returns why a member cannot search just now, or nil as soon as it is ready again.
func (r *Runner) Down(name string) error { return r.worker(name).member.Status().Fault }

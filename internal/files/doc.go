// Package files is the one way by which commands write, so that none destroys a file.
//
// Before any work, a command lists what it reads and writes in a [Plan], and checks it:
//
//	plan := files.Plan{
//		Inputs:  []string{games, cfg.Path},
//		Stdout:  cmd.OutOrStdout(),
//		Outputs: []files.Output{{Path: page, Mode: files.Page}, {Path: annotated}},
//		Force:   force,
//	}
//	if err := plan.Check(); err != nil {
//		return err
//	}
//
// A file that is made whole is written by [WriteFile], or bit by bit as a [Draft]:
//
//	draft, err := files.Create(page)
//	if err != nil {
//		return err
//	}
//	defer draft.Discard()
//	err = render(ctx, draft)
//	return errors.Join(err, draft.Finish(err == nil))
//
// A file that grows by records is a [Journal], which is shared with other writers or refuses them.
// Devices, pipes and empty files have nothing to lose, and are written in place.
//
// # When standard output is closed
//
// After "| head" has had enough, a write to standard output meets EPIPE, which a [Writer] reports as
// [ErrNoReader]. A command prints through [Plan.Printer]: if it has files to write, it then goes on
// in silence and succeeds. If it has none, it gets the error and returns it, wrapped or not, and the
// program ends without a message.
//
// # When the user interrupts
//
// A command's standard streams are a [Reader] and two [Writer]s, so they do not keep it waiting once
// its context has ended. It finishes what is worth keeping, and returns. At a second signal the
// program calls [Abandon], and exits.
package files

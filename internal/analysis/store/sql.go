package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// arguments are those of a query.
type arguments = []any

// write runs a change as one transaction, under the lock.
func (s *Store) write(change func()) error {
	s.Lock()
	defer s.Unlock()
	s.transact(change)
	return s.fault
}

func (s *Store) transact(change func()) {
	if s.fault != nil {
		return
	}
	s.exec("BEGIN IMMEDIATE")
	if change(); s.fault == nil {
		s.exec("COMMIT")
	}
	if s.fault != nil {
		_, _ = s.conn.ExecContext(context.Background(), "ROLLBACK") // SQLite may have done so already.
		s.forget()
	}
}

// script runs statements that are not worth keeping prepared.
func (s *Store) script(statements string) {
	if s.fault == nil {
		_, err := s.conn.ExecContext(context.Background(), statements)
		s.fail(s.explain(err))
	}
}

// exec runs a statement, and returns the id of the last row that was inserted.
func (s *Store) exec(query string, args ...any) (id int64) {
	statement, err := s.statement(query)
	if err == nil && s.fault == nil {
		var result sql.Result
		if result, err = statement.Exec(args...); err == nil {
			id, err = result.LastInsertId()
		}
	}
	s.fail(s.explain(err))
	return id
}

// get reads the one row of a query, and reports whether there was one.
func (s *Store) get(query string, args arguments, columns ...any) (found bool) {
	s.each(query, args, func() { found = true }, columns...)
	return found
}

// each reads every row of a query into columns, and calls visit, which must make no query itself.
func (s *Store) each(query string, args arguments, visit func(), columns ...any) {
	statement, err := s.statement(query)
	var rows *sql.Rows
	if err == nil {
		rows, err = statement.Query(args...)
	}
	if err != nil {
		s.fail(s.explain(err))
		return
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			s.damaged(err)
			return
		}
		visit()
	}
	s.fail(s.explain(rows.Err()))
}

func (s *Store) statement(query string) (statement *sql.Stmt, err error) {
	if statement = s.statements[query]; statement == nil {
		if statement, err = s.conn.PrepareContext(context.Background(), query); err == nil {
			s.statements[query] = statement
		}
	}
	return statement, err
}

// explain words an error of SQLite's, which may be nil.
func (s *Store) explain(err error) error {
	const primary = 0xff
	failure, fromSQLite := errors.AsType[*sqlite.Error](err)
	switch {
	case err == nil:
		return nil
	case fromSQLite && (failure.Code()&primary == codes.SQLITE_CORRUPT || failure.Code() == codes.SQLITE_NOTADB || failure.Code() == codes.SQLITE_ERROR):
		return fmt.Errorf("%s %w: %w", s.name, ErrDamaged, err)
	case s.mode == Write:
		return fmt.Errorf("cannot write %s, which keeps all that was saved before: %w", s.name, err)
	default:
		return fmt.Errorf("cannot read %s: %w", s.name, err)
	}
}

func (s *Store) damaged(cause any) { s.fail(fmt.Errorf("%s %w: %v", s.name, ErrDamaged, cause)) }

func (s *Store) fail(err error) { s.fault = cmp.Or(s.fault, err) }

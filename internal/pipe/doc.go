// Package pipe reads and writes pipes without waking other threads.
//
// A move through the proxy is a dozen small reads and writes. Done the usual way, each may wake
// the runtime's monitor or hand work to another thread, which costs more than the call itself.
package pipe

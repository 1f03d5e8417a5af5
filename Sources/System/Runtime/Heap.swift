import CLinux

package enum Heap {
  /// Gives freed memory back to the system, which `malloc` would otherwise keep for good. It takes a few milliseconds.
  package static func trim() { korzo_trim_heap() }
}

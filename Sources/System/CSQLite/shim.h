#include <sqlite3.h>

// SQLITE_TRANSIENT is a cast that Swift cannot import.
static inline int korzo_sqlite_bind_text(sqlite3_stmt *statement, int index, const char *text, int length) {
  return sqlite3_bind_text(statement, index, text, length, SQLITE_TRANSIENT);
}

// sqlite3_config is variadic.
static inline void korzo_sqlite_configure(void) {
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);  // The count takes one lock for every allocation of every thread.
  sqlite3_config(SQLITE_CONFIG_PAGECACHE, (void *)0, 0, 0);  // Each IN list would begin with 20 pages, and use one.
}

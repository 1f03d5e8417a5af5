// The least that a scan could be with Korzo's libraries and tables: one lookup, in C, with no sign-in, edits or offers.
// Its arguments are the SQLite file and a shop's live edition, and it prints its port.
#include <microhttpd.h>
#include <netinet/in.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *path;
static long long edition;

static sqlite3_stmt *lookup_of_this_thread(void) {
  static _Thread_local sqlite3_stmt *lookup;
  if (lookup) return lookup;
  sqlite3 *database;
  sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
  sqlite3_prepare_v2(database,
                     "SELECT json_object('name', name, 'price', price) FROM listed_codes c JOIN listed_products p"
                     " ON p.edition = c.edition AND p.id = c.product WHERE c.edition = ? AND code = '0' || ?",
                     -1, &lookup, NULL);
  sqlite3_bind_int64(lookup, 1, edition);
  return lookup;
}

static enum MHD_Result answer(void *unused, struct MHD_Connection *connection, const char *url, const char *method,
                              const char *version, const char *upload, size_t *size, void **seen) {
  // An answer at the first call would close the connection.
  if (!*seen) {
    *seen = connection;
    return MHD_YES;
  }
  sqlite3_stmt *lookup = lookup_of_this_thread();
  sqlite3_bind_text(lookup, 2, strrchr(url, '/') + 1, -1, SQLITE_STATIC);
  int is_found = sqlite3_step(lookup) == SQLITE_ROW;
  char *body = is_found ? (char *)sqlite3_column_text(lookup, 0) : "";
  struct MHD_Response *response = MHD_create_response_from_buffer(strlen(body), body, MHD_RESPMEM_MUST_COPY);
  sqlite3_reset(lookup);
  MHD_add_response_header(response, "Content-Type", "application/json");
  enum MHD_Result result = MHD_queue_response(connection, is_found ? 200 : 404, response);
  MHD_destroy_response(response);
  return result;
}

int main(int count, char **arguments) {
  path = arguments[1];
  edition = atoll(arguments[2]);
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  // Two threads share the connections as Korzo's do.
  for (int thread = 0; thread < 2; thread++) {
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_TURBO, ntohs(address.sin_port), NULL, NULL, answer,
                         NULL, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_LISTENING_ADDRESS_REUSE, 1u, MHD_OPTION_END);
    if (!daemon) return 1;
    address.sin_port = htons(MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
  }
  printf("%d\n", ntohs(address.sin_port));
  fflush(stdout);
  pause();
}

/* Says or hears one DDS topic, with the identity that CYCLONEDDS_URI gives.
 *
 *   client say TOPIC    sends until its standard input closes
 *   client hear TOPIC   waits for a message
 *
 * Prints "saying", "heard", or what was refused and why. */
#include <dds/dds.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "note.h"

static dds_entity_t granted(const char *what, dds_entity_t entity) {
  if (entity < 0) {
    printf("%s refused: %s\n", what, dds_strretcode(entity));
    exit(0);
  }
  return entity;
}

static void say(dds_entity_t participant, dds_entity_t topic) {
  const dds_entity_t writer = granted("writer", dds_create_writer(participant, topic, NULL, NULL));
  const Note note = {1};
  struct pollfd input = {.fd = 0, .events = POLLIN};
  puts("saying");
  fflush(stdout);
  while (poll(&input, 1, 50) == 0) dds_write(writer, &note);
}

static void hear(dds_entity_t participant, dds_entity_t topic) {
  const dds_entity_t reader = granted("reader", dds_create_reader(participant, topic, NULL, NULL));
  Note note = {0};
  void *samples[] = {&note};
  dds_sample_info_t info;
  for (int tries = 0; tries < 1200; tries++) {
    if (dds_take(reader, samples, &info, 1, 1) == 1 && info.valid_data) {
      puts("heard");
      return;
    }
    dds_sleepfor(DDS_MSECS(50));
  }
  puts("silence");
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  const dds_entity_t participant =
      granted("participant", dds_create_participant(DDS_DOMAIN_DEFAULT, NULL, NULL));
  const dds_entity_t topic =
      granted("topic", dds_create_topic(participant, &Note_desc, argv[2], NULL, NULL));
  if (strcmp(argv[1], "say") == 0) {
    say(participant, topic);
  } else {
    hear(participant, topic);
  }
  return dds_delete(participant);
}

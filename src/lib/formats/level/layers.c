#include "lib/formats/level/layers.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"

enum { WORD_SIZE = 24 };

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_letter(char letter) {
    return is_upper(letter) || (letter >= 'a' && letter <= 'z');
}

static void add_letter(char word[WORD_SIZE], char letter) {
    const size_t length = strlen(word);
    if (length + 1 < WORD_SIZE)
        word[length] = (char)(letter | ('a' - 'A'));
}

/* Each word of `list` ends in a space, and stands for its plural too. */
static bool is_listed(const char *word, const char *list) {
    for (size_t length = 0; *list; list += length + 1) {
        length = strcspn(list, " ");
        if (!strncmp(word, list, length) && (!word[length] || !strcmp(word + length, "s")))
            return true;
    }
    return false;
}

static void drop_ending(char word[WORD_SIZE]) {
    static const char *const endings[] = {"layer", "tiles", "map"};
    const size_t length = strlen(word);
    for (size_t i = 0; i < SWARD_COUNT(endings); i++)
        if (length > strlen(endings[i]) && !strcmp(word + length - strlen(endings[i]), endings[i]))
            word[length - strlen(endings[i])] = '\0';
}

/* Words are parted by anything but letters, or by a capital after a small letter. */
static bool has_listed_word(const char *name, const char *list) {
    for (const char *at = name; *at;) {
        char word[WORD_SIZE] = "";
        while (*at && !is_letter(*at))
            at++;
        while (is_letter(*at) && !(word[0] && is_upper(*at) && !is_upper(at[-1])))
            add_letter(word, *at++);
        drop_ending(word);
        if (is_listed(word, list))
            return true;
    }
    return false;
}

static bool is_listed_whole(const char *name, const char *list) {
    char letters[WORD_SIZE] = "";
    for (; *name; name++)
        if (is_letter(*name))
            add_letter(letters, *name);
    return is_listed(letters, list);
}

bool sward_names_ground(const char *name) {
    return is_listed_whole(name, "collision ground terrain ");
}

bool sward_names_scenery(const char *name) {
    return is_listed_whole(name, "backdrop background bg decor decoration scenery sky ");
}

#define COLLISION_WORDS "collision collider collide collidable colision colisiones kollision "

static bool has_other_word(const char *name) {
    return has_listed_word(name, "actor boss bosses camera character checkpoint coin collectable "
                                 "collectible door enemy enemies entity entities event exit gem "
                                 "goal hazard hero item ladder monster npc patrol pickup player "
                                 "portal powerup respawn sensor spawn spawner spawnpoint spike "
                                 "teleport trigger warp waypoint zone ");
}

bool sward_names_other_thing(const char *name) {
    return has_other_word(name) &&
           !has_listed_word(name, "collision floor ground platform slope solid terrain wall ");
}

static bool has_denial(const char *name) {
    return has_listed_word(name, "fake ignore no non not ");
}

static bool has_scenery_word(const char *name) {
    return has_listed_word(name, "back backdrop background behind bg bush bushes cloud deco decor "
                                 "decoration decorative detail foliage lava light overlay parallax "
                                 "plant prop scenery shading shadow sky tree water ");
}

sward_layer_role sward_role_of(const char *name, bool has_tiles) {
    if (is_listed_whole(name, "collision "))
        return SWARD_ROLE_COLLISION;
    if (sward_names_other_thing(name))
        return SWARD_ROLE_OTHER_THING;
    if (has_scenery_word(name) || has_denial(name))
        return has_tiles || sward_names_scenery(name) ? SWARD_ROLE_SCENERY : SWARD_ROLE_NONE;
    if (has_other_word(name))
        return SWARD_ROLE_NONE;
    if (has_listed_word(name, COLLISION_WORDS))
        return SWARD_ROLE_LIKE_COLLISION;
    if (has_listed_word(
            name, "block blocked blocking floor ground land obstacle slope solid terrain wall "))
        return SWARD_ROLE_GROUND;
    return has_listed_word(name, "platform ledge oneway ") ? SWARD_ROLE_PLATFORM : SWARD_ROLE_NONE;
}

bool sward_names_solidity(const char *name) {
    return has_listed_word(name, COLLISION_WORDS "blocked blocking solid ") && !has_denial(name);
}

bool sward_layer_add(sward_document *document, const char *name, bool is_taken, uint32_t depth) {
    sward_layer layer = {.is_taken = is_taken, .depth = depth};
    memcpy(layer.name, name, sward_fitting_length(name, sizeof layer.name - 1));
    return SWARD_PUSH(document->layers, layer);
}

void sward_name_list_add(sward_name_list *list, const char *name) {
    const size_t used = strlen(list->text);
    const size_t room = sizeof list->text - used;
    const char *comma = used ? ", " : "";
    if (used && list->text[used - 1] == '.')
        return;
    if (strlen(name) + sizeof ", '', ..." <= room)
        snprintf(list->text + used, room, "%s'%s'", comma, name);
    else
        snprintf(list->text + used, room, "%s...", comma);
}

const char *sward_name_list_text(const sward_name_list *list) {
    return list->text[0] ? list->text : "none";
}

void sward_notify(const sward_level_options *options, const char *format, ...) {
    if (!options->notice)
        return;
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    options->notice(options->user, text);
}

void sward_notify_count(const sward_level_options *options, const char *what, size_t count) {
    if (count)
        sward_notify(options, "%s: %zu", what, count);
}

#include "game.h"

#include <string.h>

typedef struct session {
    const game_definition *game;
    SDL_Window *window;
    game_input input;
} session;

_Noreturn void game_fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

char *game_read(const char *name, size_t *size) {
    char *own = SDL_GetBasePath();
    const char *const folders[] = {own ? own : ".", SWARD_DATA, SWARD_DATA "/shaders"};
    char *bytes = NULL;
    for (size_t i = 0; !bytes && i < SDL_arraysize(folders); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folders[i], name);
        bytes = SDL_LoadFile(path, size);
    }
    SDL_free(own);
    game_require(bytes != NULL, name, "not beside the program, nor in " SWARD_DATA);
    return bytes;
}

/* Appends a shader file to `source`, with each #include line replaced by the file that it names. */
static void append_source(const char *name, char *source, size_t room, int depth) {
    game_require(depth < 16, name, "includes itself");
    char *text = game_read(name, NULL);
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\n");
        const size_t used = strlen(source);
        char included[256];
        game_require(used + length + 1 < room, name, "too long");
        if (sscanf(line, "#include \"%255[^\"]", included) == 1)
            append_source(included, source, room, depth + 1);
        else
            snprintf(source + used, room - used, "%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    SDL_free(text);
}

GLuint game_shader(const char *name, const char *const attributes[]) {
    static const char precision[] = "#ifdef GL_FRAGMENT_PRECISION_HIGH\n#define FINE highp\n"
                                    "#else\n#define FINE mediump\n#endif\n"
                                    "#ifdef FRAGMENT\nprecision FINE float;\n#endif\n#line 1\n";
    static char source[1 << 17];
    source[0] = '\0';
    append_source(name, source, sizeof source, 0);
    const GLuint program = glCreateProgram();
    char log[4096] = "";
    GLint is_done = 0;
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *parts[] = {stage ? "#define FRAGMENT\n" : "#define VERTEX\n", precision,
                               source};
        glShaderSource(shader, SDL_arraysize(parts), parts, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_done);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        game_require(is_done, name, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    for (GLuint i = 0; attributes[i]; i++)
        glBindAttribLocation(program, i, attributes[i]);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_done);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    game_require(is_done, name, log);
    return program;
}

static void set_key(game_input *input, int key, bool is_down) {
    input->pressed[key] |= is_down && !input->held[key];
    input->held[key] = is_down;
}

static void step(session *s) {
    s->game->step(s->game->state, &s->input);
    memset(s->input.pressed, 0, sizeof s->input.pressed);
    s->input.motion[0] = s->input.motion[1] = 0;
}

static SDL_Point draw(const session *s) {
    SDL_Point size;
    SDL_GL_GetDrawableSize(s->window, &size.x, &size.y);
    glViewport(0, 0, size.x, size.y);
    s->game->draw(s->game->state, (float)size.x / (float)size.y);
    return size;
}

static void save_screenshot(const session *s, const char *file) {
    const SDL_Point size = draw(s);
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_BGR888);
    game_require(picture != NULL, file, SDL_GetError());
    char *row = picture->pixels;
    for (int y = size.y - 1; y >= 0; y--, row += picture->pitch)
        glReadPixels(0, y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    game_require(glGetError() == GL_NO_ERROR, file, "GL reported an error");
    game_require(SDL_SaveBMP(picture, file) == 0, file, SDL_GetError());
    SDL_FreeSurface(picture);
    SDL_GL_SwapWindow(s->window);
}

static int key_named(const char *name) {
    static const char *const buttons[] = {"mouse-left", "mouse-middle", "mouse-right"};
    for (int i = 0; i < 3; i++)
        if (strcmp(name, buttons[i]) == 0)
            return GAME_MOUSE_LEFT + i;
    const SDL_Scancode key = SDL_GetScancodeFromName(name);
    game_require(key != SDL_SCANCODE_UNKNOWN, name, "no such key");
    return (int)key;
}

static void obey(session *s, const char *line) {
    game_input *input = &s->input;
    char word[1024];
    int steps = 0;
    if (sscanf(line, "hold %1023[^\n]", word) == 1) {
        set_key(input, key_named(word), true);
    } else if (sscanf(line, "release %1023[^\n]", word) == 1) {
        set_key(input, key_named(word), false);
    } else if (sscanf(line, "tap %1023[^\n]", word) == 1) {
        set_key(input, key_named(word), true);
        step(s);
        set_key(input, key_named(word), false);
    } else if (sscanf(line, "wait %9d", &steps) == 1) {
        while (steps-- > 0)
            step(s);
    } else if (sscanf(line, "screenshot %1023[^\n]", word) == 1) {
        save_screenshot(s, word);
    } else if (strcmp(line, "print") == 0) {
        s->game->print(s->game->state);
    } else if (sscanf(line, "point %f %f", &input->pointer[0], &input->pointer[1]) != 2 &&
               sscanf(line, "move %f %f", &input->motion[0], &input->motion[1]) != 2) {
        game_require(line[0] == '#' || line[0] == '\0', line, "no such command");
    }
}

static void play_script(session *s, const char *name) {
    FILE *script = strcmp(name, "-") == 0 ? stdin : fopen(name, "r");
    game_require(script != NULL, name, "cannot be opened");
    for (char line[1024]; fgets(line, sizeof line, script); fflush(stdout)) {
        line[strcspn(line, "\r\n")] = '\0';
        obey(s, line);
    }
    fclose(script);
}

/* False once the player has quit. */
static bool read_events(session *s) {
    game_input *input = &s->input;
    SDL_Point size;
    SDL_GetWindowSize(s->window, &size.x, &size.y);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            set_key(input, (int)event.key.keysym.scancode, event.key.state);
        if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
            event.button.button <= SDL_BUTTON_RIGHT)
            set_key(input, GAME_MOUSE_LEFT + event.button.button - 1, event.button.state);
        if (event.type == SDL_MOUSEMOTION) {
            input->pointer[0] = (float)(2 * event.motion.x - size.x) / (float)(2 * size.y);
            input->pointer[1] = (float)(2 * event.motion.y - size.y) / (float)(2 * size.y);
            input->motion[0] += (float)event.motion.xrel;
            input->motion[1] += (float)event.motion.yrel;
        }
    }
    return !input->pressed[SDL_SCANCODE_ESCAPE];
}

/* On a slow machine, the game slows down when it is a quarter of a second behind. */
static void play_live(session *s) {
    game_require(strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0, s->game->title,
                 "there is no display, so only a script can play");
    SDL_SetRelativeMouseMode(s->game->captures_mouse);
    SDL_GL_SetSwapInterval(1);
    const Uint64 period = SDL_GetPerformanceFrequency() / GAME_RATE;
    const Uint64 most_behind = period * GAME_RATE / 4;
    for (Uint64 next = SDL_GetPerformanceCounter(); read_events(s);) {
        const Uint64 now = SDL_GetPerformanceCounter();
        if (now < next) {
            SDL_Delay(1);
            continue;
        }
        for (next = now - SDL_min(now - next, most_behind); next <= now; next += period)
            step(s);
        draw(s);
        SDL_GL_SwapWindow(s->window);
    }
}

int game_run(const game_definition *game, int argc, char **argv) {
    SDL_Point size = {1280, 720};
    const char *script = NULL;
    for (int i = 1; i < argc; i += 2) {
        const char *value = i + 1 < argc ? argv[i + 1] : NULL;
        if (value && strcmp(argv[i], "--script") == 0)
            script = value;
        else
            game_require(value && strcmp(argv[i], "--size") == 0 &&
                             sscanf(value, "%4dx%4d", &size.x, &size.y) == 2 && size.x > 0 &&
                             size.y > 0,
                         "options", "[--size 1280x720] [--script FILE]");
    }
    game_require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    session s = {.game = game};
    s.window = SDL_CreateWindow(game->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = s.window ? SDL_GL_CreateContext(s.window) : NULL;
    game_require(context != NULL, "OpenGL ES 2", SDL_GetError());
    game->start(game->state);
    if (script)
        play_script(&s, script);
    else
        play_live(&s);
    game->stop(game->state);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(s.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}

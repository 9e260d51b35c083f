#include "os/state_folder.h"

#include "common/base/buffer.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

static bool make_folders(char *path, struct refusal *why)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
            return REFUSE(why, REFUSAL_NOT_FOUND, "cannot make the folder %s: %s", path,
                          strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

char *state_folder_path(const char *name, struct refusal *why)
{
    const char *state_home = getenv("XDG_STATE_HOME");
    char home[PATH_MAX];
    size_t size = sizeof home;
    struct buffer path = {0};
    if (state_home && state_home[0] == '/') {
        buffer_printf(&path, "%s/dice/%s", state_home, name);
    } else if (uv_os_homedir(home, &size) == 0) {
        buffer_printf(&path, "%s/.local/state/dice/%s", home, name);
    } else {
        refusal_set(why, REFUSAL_NOT_FOUND, "there is no home folder: set HOME or XDG_STATE_HOME");
        return NULL;
    }
    if (!make_folders(path.bytes, why)) {
        buffer_free(&path);
    }
    return path.bytes;
}

#include "store/git/git.h"

#include "os/path.h"

bool records_read(struct git *git, const char *command, struct records *records,
                  struct error *error)
{
    struct git_output output;
    if (!git_run(git, command, &output, error))
        return false;
    *records = (struct records){output.text.data, output.text.data + output.text.length,
                                output.complaints};
    return true;
}

const char *records_next(struct records *records)
{
    const char *record = records->at < records->end ? records->at : NULL;
    if (record)
        records->at += strlen(record) + 1;
    return record;
}

const char *git_path(const struct git *git, const char *listed)
{
    return path_join(git->arena, git->root, listed);
}

/* The kernel's part of the rig's webcam. Preloaded into a program, it answers V4L2's requests on the
 * file video0 in the folder RIG_CAMERA, with the frames and the controls that are kept beside it. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/videodev2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { WIDTH = 640, HEIGHT = 480, BYTES = 2 * WIDTH * HEIGHT, SLOTS = 16 };

static const char *path_of(const char *name, char *path) {
    const char *folder = getenv("RIG_CAMERA");
    snprintf(path, PATH_MAX, "%s/%s", folder ? folder : "", name);
    return path;
}

/* Each of these gives an errno. */
static int control(struct v4l2_control *asked, int is_write) {
    static const unsigned ids[] = {V4L2_CID_EXPOSURE_AUTO, V4L2_CID_EXPOSURE_ABSOLUTE, V4L2_CID_FOCUS_AUTO};
    char path[PATH_MAX];
    for (unsigned n = 0; n < sizeof ids / sizeof *ids; n++) {
        if (ids[n] != asked->id) continue;
        int file = open(path_of("controls", path), O_RDWR | O_CLOEXEC);
        ssize_t done = is_write ? pwrite(file, &asked->value, 4, 4 * n) : pread(file, &asked->value, 4, 4 * n);
        close(file);
        return done == 4 ? 0 : ENODEV;
    }
    return EINVAL;
}

static int next_frame(int device, struct v4l2_buffer *slot) {
    static struct { double stamp; char pixels[BYTES]; } frame;
    static unsigned count;
    char path[PATH_MAX];
    for (double last = frame.stamp;; usleep(10000)) {
        int file = open(path_of("frame", path), O_RDONLY | O_CLOEXEC);
        if (file < 0) return ENODEV;
        int is_new = read(file, &frame.stamp, sizeof last) > 0 && frame.stamp != last &&
                     read(file, frame.pixels, BYTES) == BYTES;
        close(file);
        if (is_new) break;
    }
    long microseconds = frame.stamp * 1e6;
    slot->timestamp = (struct timeval){microseconds / 1000000, microseconds % 1000000};
    slot->flags = V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
    slot->index = count++ % SLOTS;
    slot->bytesused = BYTES;
    return pwrite(device, frame.pixels, BYTES, (off_t)slot->index * BYTES) == BYTES ? 0 : EIO;
}

static int answer(int device, unsigned request, void *data) {
    if (request == VIDIOC_QUERYCAP) {
        *(struct v4l2_capability *)data = (struct v4l2_capability){
            .driver = "rig", .capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING};
    } else if (request == VIDIOC_S_FMT || request == VIDIOC_G_FMT) {
        struct v4l2_pix_format *only = &((struct v4l2_format *)data)->fmt.pix;
        *only = (struct v4l2_pix_format){WIDTH, HEIGHT, V4L2_PIX_FMT_YUYV, V4L2_FIELD_NONE, 2 * WIDTH, BYTES};
    } else if (request == VIDIOC_G_PARM || request == VIDIOC_S_PARM) {
        ((struct v4l2_streamparm *)data)->parm.capture.timeperframe = (struct v4l2_fract){1, 10};
    } else if (request == VIDIOC_REQBUFS) {
        ((struct v4l2_requestbuffers *)data)->count = SLOTS;
        return ftruncate(device, SLOTS * BYTES) ? EIO : 0;
    } else if (request == VIDIOC_QUERYBUF) {
        struct v4l2_buffer *slot = data;
        slot->m.offset = slot->index * BYTES;
        slot->length = BYTES;
    } else if (request == VIDIOC_DQBUF) {
        return next_frame(device, data);
    } else if (request == VIDIOC_G_CTRL || request == VIDIOC_S_CTRL) {
        return control(data, request == VIDIOC_S_CTRL);
    } else if (request == VIDIOC_G_INPUT) {
        *(int *)data = 0;
    } else if (request != VIDIOC_QBUF && request != VIDIOC_STREAMON && request != VIDIOC_STREAMOFF &&
               request != VIDIOC_S_INPUT && request != VIDIOC_ENUMINPUT) {
        return ENOTTY;
    }
    return 0;
}

int ioctl(int file, unsigned long request, void *data) {
    char path[PATH_MAX];
    struct stat opened, camera;
    if (_IOC_TYPE(request) != 'V' || fstat(file, &opened) || stat(path_of("video0", path), &camera) ||
        opened.st_ino != camera.st_ino || opened.st_dev != camera.st_dev) {
        return syscall(SYS_ioctl, file, request, data);
    }
    errno = answer(file, request, data);
    return errno ? -1 : 0;
}

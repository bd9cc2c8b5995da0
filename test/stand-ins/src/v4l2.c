/* A webcam, after the kernel's V4L2 interface. Preloaded into ffmpeg, it answers the ioctls on the
 * plain file FAKE_WEBCAM, which holds the buffers. The file FAKE_SCENE has its width, its height
 * and a word for how it behaves. Each picture shows when its exposure began: the low 32 bits of the
 * milliseconds since 1970, as stripes across the top half. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/videodev2.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Times are microseconds. A frame's stamp is the end of its exposure. */
enum { BUFFERS = 32, PAGE = 4096, PERIOD = 33333, EXPOSURE = 30000, BACKLOG = 700000 };

static unsigned width, height, queue[BUFFERS], queued, dequeued;
static unsigned format = V4L2_PIX_FMT_YUYV;
static char mood[16];
static int64_t next_stamp;

static int64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static int fail(int error) {
    errno = error;
    return -1;
}

static int is(const char *word) { return strcmp(mood, word) == 0; }
static unsigned picture_bytes(void) { return 2 * width * height; }
static unsigned buffer_bytes(void) { return (picture_bytes() / PAGE + 1) * PAGE; }

static int is_the_camera(int fd) {
    struct stat ours, theirs;
    return stat(getenv("FAKE_WEBCAM"), &ours) == 0 && fstat(fd, &theirs) == 0 &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

static int read_scene(void) {
    FILE *scene = fopen(getenv("FAKE_SCENE"), "r");
    if (!scene) return 0;
    int fields = fscanf(scene, "%u %u %15s", &width, &height, mood);
    fclose(scene);
    return fields == 3;
}

/* YUYV: stripes that tell the time, or the picture that the test has put up. */
static int paint(int fd, unsigned buffer, uint32_t milliseconds) {
    unsigned char *pixels = malloc(picture_bytes());
    if (!pixels) return fail(ENOMEM);
    for (unsigned i = 0; i < width * height; i++) {
        unsigned stripe = milliseconds >> (i % width * 32 / width) & 1;
        unsigned light = i / width >= height / 2 ? 126 : stripe ? 235 : 16;
        pixels[2 * i] = is("black") ? 16 + 2 * stripe : light;
        pixels[2 * i + 1] = 128;
    }
    FILE *view = fopen(getenv("FAKE_VIEW"), "r");
    if (view) {
        /* The first row keeps its stripes, so that no two frames are the same. */
        size_t missing = 1 - fread(pixels + 2 * width, picture_bytes() - 2 * width, 1, view);
        fclose(view);
        if (missing) abort();
    }
    ssize_t written = pwrite(fd, pixels, picture_bytes(), (off_t)buffer * buffer_bytes());
    free(pixels);
    return written < 0 ? -1 : 0;
}

/* MJPEG: the test has put up two pictures of one length, which come in turn. */
static int paint_compressed(int fd, struct v4l2_buffer *buffer) {
    FILE *view = fopen(getenv("FAKE_VIEW"), "r");
    if (!view) return fail(EIO);
    unsigned char both[8 * PAGE];
    buffer->bytesused = fread(both, 1, sizeof both, view) / 2;
    fclose(view);
    const unsigned char *picture = both + dequeued % 2 * buffer->bytesused;
    return pwrite(fd, picture, buffer->bytesused, (off_t)buffer->index * buffer_bytes()) < 0 ? -1 : 0;
}

/* Gives the oldest frame that has not been taken, as a driver does, however old it is. */
static int dequeue(int fd, struct v4l2_buffer *buffer) {
    while (is("hung") && read_scene()) usleep(PERIOD);
    if (queued == dequeued) return fail(EINVAL);
    int64_t stamp = next_stamp += PERIOD;
    int64_t wait = stamp + (is("late") ? BACKLOG : 0) - now(CLOCK_MONOTONIC);
    if (wait > 0) usleep(wait);
    buffer->index = queue[dequeued++ % BUFFERS];
    buffer->bytesused = picture_bytes();
    buffer->flags = V4L2_BUF_FLAG_MAPPED | V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
    buffer->timestamp = (struct timeval){stamp / 1000000, stamp % 1000000};
    static uint32_t shown;
    if (!is("frozen")) shown = (stamp - EXPOSURE + now(CLOCK_REALTIME) - now(CLOCK_MONOTONIC)) / 1000;
    return format == V4L2_PIX_FMT_MJPEG ? paint_compressed(fd, buffer) : paint(fd, buffer->index, shown);
}

int ioctl(int fd, unsigned long request, void *argument) {
    if (_IOC_TYPE(request) != 'V' || !is_the_camera(fd)) {
        return syscall(SYS_ioctl, fd, request, argument);
    }
    if (!read_scene() || is("unplugged")) return fail(ENODEV);
    if ((unsigned)request == VIDIOC_S_FMT && is("compressed")) {
        int is_asked = ((struct v4l2_format *)argument)->fmt.pix.pixelformat == V4L2_PIX_FMT_MJPEG;
        format = is_asked ? V4L2_PIX_FMT_MJPEG : V4L2_PIX_FMT_YUYV;
    }
    if (is("compressed") && format != V4L2_PIX_FMT_MJPEG) width /= 2, height /= 2;
    struct v4l2_buffer *buffer = argument;
    switch ((unsigned)request) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)argument)->capabilities =
            V4L2_CAP_STREAMING | (is("metadata") ? V4L2_CAP_META_CAPTURE : V4L2_CAP_VIDEO_CAPTURE);
        return 0;
    case VIDIOC_G_INPUT:
        *(int *)argument = 0;
        return 0;
    case VIDIOC_S_FMT:
        /* A driver does not refuse a format: it answers with the nearest that it has. */
        ((struct v4l2_format *)argument)->fmt.pix = (struct v4l2_pix_format){
            .width = width, .height = height, .pixelformat = format,
            .field = V4L2_FIELD_NONE, .bytesperline = 2 * width, .sizeimage = picture_bytes()};
        return is("busy") ? fail(EBUSY) : 0;
    case VIDIOC_G_PARM:
    case VIDIOC_S_PARM:
        ((struct v4l2_streamparm *)argument)->parm.capture = (struct v4l2_captureparm){
            .capability = V4L2_CAP_TIMEPERFRAME, .timeperframe = {1, 30}};
        return 0;
    case VIDIOC_REQBUFS:
        ((struct v4l2_requestbuffers *)argument)->count = BUFFERS;
        return ftruncate(fd, (off_t)BUFFERS * buffer_bytes());
    case VIDIOC_QUERYBUF:
        buffer->length = buffer_bytes();
        buffer->m.offset = buffer->index * buffer_bytes();
        return 0;
    case VIDIOC_QBUF:
        queue[queued++ % BUFFERS] = buffer->index;
        return 0;
    case VIDIOC_DQBUF:
        return dequeue(fd, buffer);
    case VIDIOC_STREAMON:
        next_stamp = now(CLOCK_MONOTONIC);
        return 0;
    case VIDIOC_S_INPUT:
    case VIDIOC_ENUMINPUT:
    case VIDIOC_STREAMOFF:
        return 0;
    default:
        return fail(ENOTTY);
    }
}

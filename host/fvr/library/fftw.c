/* FFTW. */
#include <fftw3.h>
#include <omp.h>
#include <pthread.h>

#include "fft.h"
#include "memory.h"

/* The columns in a cache line, and how many rows ahead they are fetched. */
enum { STRIP = 8, AHEAD = 16 };

/* FFTW's planner serves one thread at a time. */
static pthread_mutex_t planner = PTHREAD_MUTEX_INITIALIZER;
static void lock_planner(void) { pthread_mutex_lock(&planner); }
static void unlock_planner(void) { pthread_mutex_unlock(&planner); }

/* The program may make plans too, so FFTW must lock its planner, and must be told so before any
 * thread is inside. It ignores the request if the program links libfftw3_omp, which is why our own
 * lock is needed as well. A fork waits for that lock, so that the child gets a free planner. */
__attribute__((constructor)) static void share_planner(void)
{
    fftw_make_planner_thread_safe();
    fftwf_make_planner_thread_safe();
    pthread_atfork(lock_planner, unlock_planner, unlock_planner);
}

typedef struct {
    fft_job job;
    fftwf_plan row, column;
    fftwf_complex *planes, *spare;
    size_t spare_length; /* for each thread */
} forward_pass;

static void transform_row(const forward_pass *pass, int64_t row, fftwf_complex *spare)
{
    fftwf_complex *cells = pass->planes + row * pass->job.size.y;
    memcpy(spare, cells, (size_t)pass->job.size.y * sizeof *cells);
    fftwf_execute_dft(pass->row, spare, cells);
}

/* Columns a large power of 2 apart would share a few cache sets, so a strip of them is copied out,
 * with some padding between. */
static int pitch_of(fft_job job) { return job.size.x + STRIP; }

static void transform_strip(const forward_pass *pass, int plane, int first, fftwf_complex *spare)
{
    const fourier_size size = pass->job.size;
    const int64_t pitch = pitch_of(pass->job);
    fftwf_complex *cells = pass->planes + (int64_t)plane * size.x * size.y + first;
    if (first >= pass->job.columns && size.y - (first + STRIP - 1) >= pass->job.columns)
        return;
    for (int64_t row = 0; row < size.x; row++) {
        __builtin_prefetch(cells + (row + AHEAD < size.x ? row + AHEAD : row) * size.y);
        for (int c = 0; c < STRIP; c++)
            memcpy(spare[(c + 1) * pitch + row], cells[row * size.y + c], sizeof *cells);
    }
    for (int c = 0; c < STRIP; c++)
        fftwf_execute_dft(pass->column, spare + (c + 1) * pitch, spare + c * pitch);
    for (int64_t row = 0; row < size.x; row++)
        for (int c = 0; c < STRIP; c++)
            memcpy(cells[row * size.y + c], spare[c * pitch + row], sizeof *cells);
}

/* Rows, and then the wanted columns. FFTW's own 2D plans take several times as long, unless it is
 * given seconds to time them. */
static dc_status forward(fft_job job, fftwf_complex *planes)
{
    forward_pass pass = {.job = job, .planes = planes};
    pass.spare_length = (size_t)fmax((STRIP + 1.0) * pitch_of(job), job.size.y);
    pass.spare = fftwf_alloc_complex(pass.spare_length * (size_t)omp_get_max_threads());
    if (!pass.spare)
        return out_of_memory("the FFT");
    lock_planner();
    pass.row = fftwf_plan_dft_1d(job.size.y, pass.spare, planes, FFTW_FORWARD, FFTW_ESTIMATE);
    pass.column = fftwf_plan_dft_1d(job.size.x, pass.spare + pitch_of(job), pass.spare,
                                    FFTW_FORWARD, FFTW_ESTIMATE);
    unlock_planner();
#pragma omp parallel
    for (int plane = 0; plane < job.count; plane++) {
        fftwf_complex *spare = pass.spare + pass.spare_length * (size_t)omp_get_thread_num();
#pragma omp for
        for (int row = 0; row < job.size.x; row++)
            transform_row(&pass, (int64_t)plane * job.size.x + row, spare);
#pragma omp for schedule(dynamic, 2) nowait
        for (int first = 0; first < job.size.y; first += STRIP)
            transform_strip(&pass, plane, first, spare);
    }
    lock_planner();
    fftwf_destroy_plan(pass.row);
    fftwf_destroy_plan(pass.column);
    unlock_planner();
    fftwf_free(pass.spare);
    return DC_OK;
}

dc_status fft_on_cpu(fft_job job, void *from, void *to)
{
    if (job.kind == FFT_FORWARD)
        return forward(job, from);
    lock_planner();
    if (job.kind == FFT_TO_FLOATS) {
        fftwf_plan plan = fftwf_plan_dft_c2r_2d(job.size.x, job.size.y, from, to, FFTW_ESTIMATE);
        fftwf_execute(plan);
        fftwf_destroy_plan(plan);
    } else {
        fftw_plan plan = fftw_plan_dft_c2r_2d(job.size.x, job.size.y, from, to, FFTW_ESTIMATE);
        fftw_execute(plan);
        fftw_destroy_plan(plan);
    }
    unlock_planner();
    return DC_OK;
}

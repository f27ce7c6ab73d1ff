/* fvr's reader: files as people save them, and files that are wrong. */
#include "fuzz/check_text.h"
#include "support.h"

#define FVR "\"$BIN/fvr\" --size 16 --view -4,4,-4,4 --rotate 10,20,30 "

static const char clean[] = "x,y,z,m,h\n0.5,-1.25,2,3,1.5\n-1,1e-1,0.75,0.25,2\n";

static const char *const same_particles[] = {
    "x,y,z,m,h\r\n0.5,-1.25,2,3,1.5\r\n-1,1e-1,0.75,0.25,2\r\n",
    "x,y,z,m,h\r0.5,-1.25,2,3,1.5\r-1,1e-1,0.75,0.25,2",
    "\xEF\xBB\xBFX,Y,Z,M,H\n0.5,-1.25,2,3,1.5\n\n-1,1e-1,0.75,0.25,2\n,,,,\n \n",
    "sep=;\nx;y;z;m;h\n0,5;-1,25;2;3;1,5\n-1;1.0e-1;0,75;0,25;2\n",
    "x\ty\tz\tnote\tm\th\n0.5\t-1.25\t2\t\t3\t1.5\n-1\t1e-1\t0.75\ta b\t0.25\t2\n",
    "# a run\n#  x  y  z  m  h\n  0.5 -1.25\t2 3 1.5 \n# more\n#More\n -1  1.0D-01 0.75 0.25 2\n",
    "A 12\" disc, in x and y\n\nh , mass [g], z ,y,x,\n1.5, 3,2 "
    ",-1.25,+.5,\n2,0.25,0.75,1E-1,-1.,\n",
    "\"\",\"x\",\"y\",\"z\",\"m\",\"h\"\n\"a,\"\"\nb\",\"0.5\",-1.25,2,3,1.5\ncaf\xE9,-1,0.1,0.75,"
    "0.25,2\n",
    "x (pc),y (pc),z (pc),m,h "
    "(pc)\n\"0,5\",\"-1,25\",2,3,\"1,5\"\n-1,\"0,1\",\"0,750\",\"0,25\",2\n",
    "# The columns are x y z m h\nx,y,z,m,h\n0.5,-1.25,2,3,1.5\n#9,9,9,9,9\n-1,.1,.75,.25,2\n",
    "X,x,y,z,m,h,Z\n7,0.5,-1.25,2,3,1.5,7\n7,-1,1e-1,0.75,0.25,2,7\n",
    "x,y,z,m,h,note\n0.5,-1.25,2,3,1.5,\n-1,1e-1,0.75,0.25,2,ok\n",
    "rx ry rz pmass smoothing_length\n5.0-001 -1.25d0 2 3 0.015+002\n-1 .1 .75 .25 2\n",
    "x [pc] y [pc] z [pc] particle mass [M / 2] h [pc]\n0.5 -1.25 2 3 1.5\n-1 .1 .75 .25 2\n",
    "x  y  div v  z  m  h\n0.5 -1.25 7 2 3 1.5\n-1 .1 7 .75 .25 2\n",
    "# [01 x] [02 y ] [ 3 div v] [4 z] [5 m [g]] [6 h]\n0.5 -1.25 7 2 3 1.5\n-1 .1 7 .75 .25 2\n",
    "# x               y               z               curl v_x [1/Myr particle mass [Mh\n"
    "0.5 -1.25 2 7 3 1.5\n-1 .1 .75 7 .25 2\n",
    "# a.ascii, created by SPLASH\n#\n# npart:  gas  dust  sink\n#   2   0   1\n# units:\n"
    "# 3.0 3.0 3.0 9.0 3.0 1.0\n#\n# x [pc]                  y [pc]                  z [pc]       "
    "           particle mass [M_{Sun}] h [pc]                  div v [1/s]\n"
    "0.5 -1.25 2 3 1.5 7\n-1 .1 .75 .25 2 7\n0 0 0 1000 1 7\n",
    "# Units: x y z h [kpc] mass [Msun]\n# id x y z mass h\n1 0.5 -1.25 2 3 1.5\n2 -1 .1 .75 .25 "
    "2\n",
    "# x y z m h\n# x y z h in kpc and m in Msun\n0.5 -1.25 2 3 1.5\n-1 .1 .75 .25 2\n",
    "x y z m h\n# Lengths: h x y z m\n0.5 -1.25 2 3 1.5\n-1 .1 .75 .25 2\n",
    "# x y z m h\n0.5, -1.25, 2, 3, 1.5\n-1, .1, .75, .25, 2\n",
    "# x,y,z,m,h\n0.5 -1.25 2 3 1.5\n-1 .1 .75 .25 2\n",
    "# columns: x y z m h\n0.5,-1.25,2,3,1.5\n-1,.1,.75,.25,2\n",
    "x,y,z,m,h,itype\n0.5,-1.25,2,3,1.5,1\n0,0,0,9,1,3\n-1,.1,.75,.25,2,1\n",
    "x,y,z,m,h,type\n0.5,-1.25,2,3,1.5,0\n0,0,0,9,0,4\n0,0,0,9,-1,4\n-1,.1,.75,.25,2,gas\n",
};

START_TEST(a_file_as_people_save_it_gives_the_same_picture)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_file("clean.csv", clean);
    write_file("other.csv", same_particles[_i]);
    assert_runs(FVR "clean.csv -o clean.npy && " FVR
                    "other.csv -o other.npy && cmp clean.npy other.npy");
    assert_has(output, "3.25 in the particles");
}
END_TEST

static const char *const with_options[][2] = {
    {"a,b c,d,M,m,w\n0.5,-1.25,2,3,7,1.5\n-1,.1,.75,.25,7,2\n",
     "--columns 'x=A, y = b c,z=d,m=M' --columns H=6"},
    {"Run 7\n\n9 1.5 0.5 -1.25 2 3\n9 2 -1 .1 .75 .25\n", "--columns x=3,y=4,z=5,m=6,h=2"},
    {"a;b;c;d;e\n0,5;-1,25;2;3;1,5\n-1;0,1;0,75;0,25;2\n", "--columns x=1,y=2,z=3,m=4,h=5"},
    {"0,1,2,3,4\n0.5,-1.25,2,3,1.5\n-1,.1,.75,.25,2\n", "--columns x=1,y=2,z=3,m=4,h=5"},
    {",0,1,2,3,4\n0,0.5,-1.25,2,3,1.5\n1,-1,.1,.75,.25,2\n", "--columns x=2,y=3,z=4,m=5,h=6"},
    {"# npart: gas dust\n# 2 1\n# a b c d e itype\n0.5 -1.25 2 3 1.5 1\n0 0 0 9 1 2\n"
     "-1 .1 .75 .25 2 1\n",
     "--columns x=1,y=2,z=3,m=4,h=5"},
    {"Of one type\n0.5 -1.25 2 3 1.5\n-1 .1 .75 .25 2\n", "--columns x=1,y=2,z=3,m=4,h=5"},
    {"x,y,z,m,h,type\n0.5,-1.25,2,3,1.5,0\n0,0,0,9,1,1\n-1,.1,.75,.25,2,0\n", "--type 0"},
    {"x,y,z,m,h,itype\n0.5,-1.25,2,3,1.5,1\n-1,.1,.75,.25,2,2\n", "--type all"}};

START_TEST(options_and_standard_input_give_the_same_picture)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_file("clean.csv", clean);
    write_file("other.csv", with_options[_i][0]);
    assert_runs(FVR "clean.csv -o clean.npy && cat other.csv | " FVR
                    "- %s -o other.npy && cmp clean.npy other.npy",
                with_options[_i][1]);
}
END_TEST

START_TEST(a_constant_stands_for_a_column_and_bad_lengths_are_counted)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_file("clean.csv", "x,y,z,m,h\n1,0,0,2,1.5\n0,0,0,5,0\n0,1,0,2,1.5\n0,0,0,5,-1\n");
    write_file("other.csv", "x,y,z,m\n1,0,0,nan\n0,1,0,7\n");
    assert_runs(FVR "clean.csv -o clean.npy && " FVR
                    "other.csv --mass 2 --smoothing 1.5 -o other.npy && cmp clean.npy other.npy");
    assert_has(output, "input      text columns x=1,y=2,z=3\n");
    assert_has(output, "2 skipped for h <= 0\nmass       ");
    ck_assert_ptr_null(strstr(output, "14 in the particles"));
}
END_TEST

START_TEST(any_mutation_is_read_soundly_or_explained)
{
    static const char spice[] = "\n\r\t ,;|\"#[]()+-.eD*019x\xEF";
    unsigned short seed[] = {1, 6, 1};
    int read = 0, tries = 0;
    for (; tries < 6000; tries++) {
        char text[1024];
        bool is_read = false;
        size_t size = (size_t)sprintf(text, "%s", same_particles[tries % COUNT(same_particles)]);
        for (long edits = 1 + nrand48(seed) % 4; edits > 0; edits--) {
            const size_t at = (size_t)nrand48(seed) % size, grows = (size_t)nrand48(seed) % 2;
            memmove(text + at + grows, text + at, size - at);
            text[at] = spice[(size_t)nrand48(seed) % sizeof spice];
            size += grows - (nrand48(seed) % 8 == 0);
        }
        if (!reads_or_explains((uint8_t *)text, size, (unsigned)nrand48(seed), &is_read))
            ck_abort_msg("mutation %d: %s\n%.*s", tries, dc_error(), (int)size, text);
        read += is_read;
    }
    ck_assert(read > tries / 50 && read < tries / 2);
}
END_TEST

#define HEADER "x,y,z,m,h\n"

static const char *const wrong_files[][2] = {
    {"", "in.csv: no row of column names was found"},
    {"1,2,3,4,5\n", "in.csv: no row of column names was found"},
    {HEADER, "in.csv has no particles"},
    {"title\nx,y,z,m\n1,2,3,4\n", "in.csv:2: there is no column h;"},
    {"x,y,z,m,smoothed_metallicity\n1,2,3,4,5\n", "in.csv:1: there is no column h;"},
    {"# x y z h m\n# x y z m h\n1 2 3 4 5\n", "in.csv: lines 1 and 2 could both name the columns"},
    {HEADER "x,y,z,h,m\n1,2,3,4,5\n", "in.csv: lines 1 and 2 could both name the columns"},
    {"x;y;rho\n", "in.csv:1: there is no column z or m or h;"},
    {"x,y,z,m,h,mass\n1,2,3,4,5,6\n",
     "in.csv:1: columns 4 (\"m\") and 6 (\"mass\") could both be m"},
    {"x [kpc],y [kpc],z [kpc],m,h [pc]\n1,2,3,4,5\n",
     "in.csv:1: \"z [kpc]\" and \"h [pc]\" have different units"},
    {HEADER "1,2,3,4,5\r\n\r\n1,2,3x,4,5\r\n",
     "in.csv:4: z is \"3x\", which is not a finite number"},
    {HEADER "1,2,3,nan,5\n", "in.csv:2: m is \"nan\""},
    {HEADER "#N/A,2,3,4,5\n", "in.csv:2: \"#N/A\" could start a comment or a particle"},
    {"colour," HEADER "#00ff00,1,2,3,4,5\n", "in.csv:2: \"#00ff00\" could start a comment"},
    {HEADER "1,2,3,4,0x10\n", "in.csv:2: h is \"0x10\""},
    {HEADER "1,\x1b[2J,3,4,5\n", "in.csv:2: y is \"?[2J\""},
    {HEADER "1,1e999,3,4,5\n", "in.csv:2: y is 1e999, which is beyond 1e+60"},
    {HEADER "1,,3,4,5\n", "in.csv:2: y is empty"},
    {HEADER "1,2,3,4,*****\n", "in.csv:2: h is \"*****\", a number too wide for its Fortran"},
    {HEADER "1,2,3,4,1-2\n", "in.csv:2: h is \"1-2\""},
    {"x y z a b m h\n1 2 3 4 5 6\n", "in.csv:2: the row has 6 fields, and the header 7"},
    {"x,y,z,m,h,itype\n1,2,3,4,5,0\n", "no particles of type 1; choose another with --type"},
    {HEADER "1,2,3,-4,5\n", "in.csv:2: m is -4, and cannot be negative"},
    {HEADER "1,2,3,4\n", "in.csv:2: the row has 4 fields, and the header 5"},
    {HEADER "1,5,2,3,4,5\n", "in.csv:2: the row has 6 fields, and the header 5"},
    {HEADER "1,2,3,4,\"5\n1,2,3,4,5\n", "in.csv:2: a quote opens here and is not closed"},
    {HEADER "\"1,000\",2,3,4,5\n", "in.csv:2: a \",\" here could mark decimals or thousands"},
    {"x;y;z;m;h\n1.000;2;3;4;5\n1,5;2;3;4;5\n",
     "in.csv:2: a \".\" here could mark decimals or thousands"},
};

static void assert_one_line_and_no_output(const char *input, const char *cause)
{
    assert_refused(cause, "echo old >out.npy; " FVR "%s -o out.npy", input);
    ck_assert_ptr_eq(strchr(output, '\n'), output + strlen(output) - 1);
    assert_runs("ls -A | grep -v in.csv; cat out.npy");
    ck_assert_str_eq(output, "out.npy\nold\n");
}

START_TEST(a_wrong_file_gets_one_line)
{
    enter(ON_PORTABLE);
    enter_scratch();
    write_file("in.csv", wrong_files[_i][0]);
    assert_one_line_and_no_output("in.csv", wrong_files[_i][1]);
}
END_TEST

START_TEST(what_is_not_a_text_file_gets_one_line)
{
    enter(ON_PORTABLE);
    enter_scratch();
    assert_one_line_and_no_output("in.csv", "cannot read in.csv: No such file or directory");
    assert_one_line_and_no_output("in.csv --periodic", "cannot read in.csv");
    assert_one_line_and_no_output(".", "cannot read .: Is a directory");
    assert_runs("echo x,y,z,m,h | iconv -t UTF-16 >in.csv");
    assert_one_line_and_no_output("in.csv", "in.csv:1: this is binary or UTF-16");
    assert_runs("echo x,y,z,m,h | gzip -n >in.csv");
    assert_one_line_and_no_output("in.csv",
                                  "or Gadget-style HDF5 from a file; convert a dump with");
    assert_runs("head -c 2000000 /dev/zero | tr '\\0' , >in.csv");
    assert_one_line_and_no_output("in.csv", "in.csv:1: the row is over 1048576 bytes");
}
END_TEST

void add_tests(void)
{
    add_loop(a_file_as_people_save_it_gives_the_same_picture, COUNT(same_particles));
    add_loop(options_and_standard_input_give_the_same_picture, COUNT(with_options));
    add_test(a_constant_stands_for_a_column_and_bad_lengths_are_counted);
    add_test(any_mutation_is_read_soundly_or_explained);
    add_loop(a_wrong_file_gets_one_line, COUNT(wrong_files));
    add_test(what_is_not_a_text_file_gets_one_line);
}

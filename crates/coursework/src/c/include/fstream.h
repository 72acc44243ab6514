/* The file streams of Turbo C++. */
#ifndef FANGKUAI_FSTREAM_H
#define FANGKUAI_FSTREAM_H

#include "iostream.h"

#ifdef FANGKUAI_WINBGIM
#include <fstream>
#else

class fstreambase : virtual public ios {
  public:
    ~fstreambase() {
        if (file_) fclose(file_);
    }
    void open(const char *path, int mode) {
        if (file_) return clear(rdstate() | failbit);
        FILE *old = fangkuai_fopen(path, "rb");
        if (old) fclose(old);
        bool writes = mode & (out | app), keeps = mode & (in | app | ate) && !(mode & trunc);
        bool refused = old ? mode & noreplace : mode & nocreate;
        char how[4];
        strcpy(how, !writes ? "r" : mode & app ? "a+" : keeps && old ? "r+" : "w+");
        strcat(how, mode & binary ? "b" : "");
        file_ = refused ? 0 : fangkuai_fopen(path, how);
        clear(file_ ? goodbit : failbit);
        if (file_) seek(0, mode & (ate | app) ? end : beg);
    }
    void close() {
        clear(file_ && !fclose(file_) ? goodbit : failbit);
        file_ = 0;
    }
    int is_open() const { return file_ != 0; }
};

class ifstream : public fstreambase, public istream {
  public:
    ifstream() {}
    ifstream(const char *path, int mode = in) { open(path, mode); }
    void open(const char *path, int mode = in) { fstreambase::open(path, mode | in); }
};

class ofstream : public fstreambase, public ostream {
  public:
    ofstream() {}
    ofstream(const char *path, int mode = out) { open(path, mode); }
    void open(const char *path, int mode = out) { fstreambase::open(path, mode | out); }
};

class fstream : public fstreambase, public iostream {
  public:
    fstream() {}
    fstream(const char *path, int mode) { open(path, mode); }
};

#endif
#endif

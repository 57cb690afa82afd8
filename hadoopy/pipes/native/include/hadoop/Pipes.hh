// The classes that a Pipes program extends, and the contexts that they are handed.
// The headers are plain C++98, so that a program may be written in any dialect.
#ifndef HADOOP_PIPES_HH
#define HADOOP_PIPES_HH

#include <stddef.h>
#include <stdint.h>

#include <string>

namespace HadoopPipes {

// The job's settings. Every getter throws HadoopUtils::Error for a name that is not set.
class JobConf {
 public:
  virtual bool hasKey(const std::string& key) const = 0;
  virtual const std::string& get(const std::string& key) const = 0;
  virtual int getInt(const std::string& key) const = 0;
  virtual float getFloat(const std::string& key) const = 0;
  virtual bool getBoolean(const std::string& key) const = 0;
  virtual ~JobConf() {}
};

// What maps and reduces share: the current record, the output, and ways to report.
class TaskContext {
 public:
  class Counter {
   public:
    Counter(int id) : id_(id) {}
    int getId() const { return id_; }

   private:
    int id_;
  };

  virtual const JobConf* getJobConf() = 0;
  virtual const std::string& getInputKey() = 0;
  virtual const std::string& getInputValue() = 0;
  virtual void emit(const std::string& key, const std::string& value) = 0;
  // Puts off the task's timeout. Reading and emitting records do so too.
  virtual void progress() = 0;
  virtual void setStatus(const std::string& status) = 0;
  // The caller owns the handle and may delete it.
  virtual Counter* getCounter(const std::string& group, const std::string& name) = 0;
  virtual void incrementCounter(const Counter* counter, uint64_t amount) = 0;
  virtual ~TaskContext() {}
};

class MapContext : public TaskContext {
 public:
  // The split as its `write` method serializes it. A file's split starts with its path, for deserializeString.
  virtual const std::string& getInputSplit() = 0;
  // Java class names, such as "org.apache.hadoop.io.Text". They arrive with the first record from the framework.
  virtual const std::string& getInputKeyClass() = 0;
  virtual const std::string& getInputValueClass() = 0;
};

class ReduceContext : public TaskContext {
 public:
  // Moves getInputValue() to the key's next value. False when none is left.
  virtual bool nextValue() = 0;
};

class Closable {
 public:
  // Called once after the last record. A mapper or reducer may still emit here.
  virtual void close() {}
  virtual ~Closable() {}
};

class Mapper : public Closable {
 public:
  virtual void map(MapContext& context) = 0;
};

// A reducer, or a combiner.
class Reducer : public Closable {
 public:
  virtual void reduce(ReduceContext& context) = 0;
};

class Partitioner {
 public:
  // The reducer of `key`, from 0 to numOfReduces - 1.
  virtual int partition(const std::string& key, int numOfReduces) = 0;
  virtual ~Partitioner() {}
};

class RecordReader : public Closable {
 public:
  // Fills in the next record. False at the end of the split.
  virtual bool next(std::string& key, std::string& value) = 0;
  // From 0 to 1.
  virtual float getProgress() = 0;
};

class RecordWriter : public Closable {
 public:
  virtual void emit(const std::string& key, const std::string& value) = 0;
};

// Makes the program's parts, which the task then owns. NULL leaves a part to the framework.
class Factory {
 public:
  virtual Mapper* createMapper(MapContext& context) const = 0;
  virtual Reducer* createReducer(ReduceContext& context) const = 0;
  virtual Reducer* createCombiner(MapContext&) const { return NULL; }
  virtual Partitioner* createPartitioner(MapContext&) const { return NULL; }
  virtual RecordReader* createRecordReader(MapContext&) const { return NULL; }
  virtual RecordWriter* createRecordWriter(ReduceContext&) const { return NULL; }
  virtual ~Factory() {}
};

// Connects to the framework and runs the one task that it asks for. True when the task succeeded.
bool runTask(const Factory& factory);

}  // namespace HadoopPipes

#endif

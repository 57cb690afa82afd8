// A Factory spelled as a list of classes.
#ifndef HADOOP_PIPES_TEMPLATE_FACTORY_HH
#define HADOOP_PIPES_TEMPLATE_FACTORY_HH

#include "Pipes.hh"

namespace HadoopPipes {
namespace detail {

template <class Base, class Part>
struct Maker {
  template <class Context>
  static Base* make(Context& context) {
    return new Part(context);
  }
};

template <class Base>
struct Maker<Base, void> {
  template <class Context>
  static Base* make(Context&) {
    return NULL;
  }
};

}  // namespace detail

// Each class needs a constructor that takes the context. `void` leaves a part to the framework.
template <class MapperT, class ReducerT, class PartitionerT = void, class CombinerT = void, class ReaderT = void,
          class WriterT = void>
class TemplateFactory : public Factory {
 public:
  Mapper* createMapper(MapContext& context) const { return detail::Maker<Mapper, MapperT>::make(context); }
  Reducer* createReducer(ReduceContext& context) const { return detail::Maker<Reducer, ReducerT>::make(context); }
  Reducer* createCombiner(MapContext& context) const { return detail::Maker<Reducer, CombinerT>::make(context); }
  Partitioner* createPartitioner(MapContext& context) const {
    return detail::Maker<Partitioner, PartitionerT>::make(context);
  }
  RecordReader* createRecordReader(MapContext& context) const {
    return detail::Maker<RecordReader, ReaderT>::make(context);
  }
  RecordWriter* createRecordWriter(ReduceContext& context) const {
    return detail::Maker<RecordWriter, WriterT>::make(context);
  }
};

// The same factory, named after the number of its parts.
template <class M, class R>
class TemplateFactory2 : public TemplateFactory<M, R> {};
template <class M, class R, class P>
class TemplateFactory3 : public TemplateFactory<M, R, P> {};
template <class M, class R, class P, class C>
class TemplateFactory4 : public TemplateFactory<M, R, P, C> {};
template <class M, class R, class P, class C, class In>
class TemplateFactory5 : public TemplateFactory<M, R, P, C, In> {};

}  // namespace HadoopPipes

#endif

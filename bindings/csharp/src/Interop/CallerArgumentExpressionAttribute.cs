#nullable enable

namespace System.Runtime.CompilerServices
{
    /// <summary>Lets a helper that checks an argument give its public name. The compiler knows the
    /// attribute by name, and netstandard2.1 lacks it.</summary>
    [AttributeUsage(AttributeTargets.Parameter)]
    internal sealed class CallerArgumentExpressionAttribute : Attribute
    {
        public CallerArgumentExpressionAttribute(string parameterName)
        {
            ParameterName = parameterName;
        }

        public string ParameterName { get; }
    }
}
